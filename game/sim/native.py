"""Calling C functions by their addresses from inside kernels. numba cannot cache a kernel that names one directly."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_POINTER = ir.IntType(8).as_pointer()


def _caller(result: Any) -> Callable[..., Any]:
    """Return a kernel function of an address and a tuple of arguments. Each argument is a float or a pointer."""

    @intrinsic
    def call(_: Any, address: Any, arguments: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            items = [builder.extract_value(values[1], index) for index in range(len(arguments))]
            items = [
                item if isinstance(item.type, ir.DoubleType) else builder.inttoptr(item, _POINTER) for item in items
            ]
            returned = ir.VoidType() if result == types.none else context.get_argument_type(result)
            function = ir.FunctionType(returned, [item.type for item in items])
            value = builder.call(builder.inttoptr(values[0], function.as_pointer()), items)
            return context.get_dummy_value() if result == types.none else value

        return result(address, arguments), emit

    return call


def _pointer_to(item: Any) -> Callable[..., Any]:
    """Return a kernel function that turns an address into a pointer, which a kernel can index."""
    pointer = types.CPointer(item)

    @intrinsic
    def cast(_: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.inttoptr(values[0], context.get_value_type(pointer))

        return pointer(address), emit

    return cast


call_procedure, call_predicate, call_for_float = _caller(types.none), _caller(types.uint8), _caller(types.float64)
floats_at, ints_at = _pointer_to(types.float64), _pointer_to(types.int64)
