"""Type checks in the machine code that unpacks a compiled function's arguments.

numba checks types in its dispatcher, which takes microseconds for record arrays. A function's entry point skips the
dispatcher, and would read any array's bytes as the type that it was compiled for. `CheckingCompiler` adds a few
comparisons to the entry point: each argument's class and dtype must be the very objects that were last accepted in
its place. Only if they are not does the entry point call Python to work out the argument's type.
"""

import ctypes
from functools import partial
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import typeof, types
from numba.core import cgutils
from numba.core.compiler import Compiler
from numba.core.errors import NumbaError
from numba.core.pythonapi import PythonAPI

_C_CONTIGUOUS, _F_CONTIGUOUS, _WRITEABLE = 0x1, 0x2, 0x400
_LAYOUT_FLAGS = {"C": _C_CONTIGUOUS, "F": _F_CONTIGUOUS, "A": 0}
_CLASS_OFFSET = object.__basicsize__ - ctypes.sizeof(ctypes.c_void_p)
_INT = ir.IntType(32)


class _ArrayFields(ctypes.Structure):
    """The fields of numpy's PyArrayObject that follow the object header. They are part of numpy's stable ABI."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("nd", ctypes.c_int),
        ("dimensions", ctypes.c_void_p),
        ("strides", ctypes.c_void_p),
        ("base", ctypes.c_void_p),
        ("descr", ctypes.c_void_p),
        ("flags", ctypes.c_int),
    )


class TypeMismatchError(TypeError):
    """An entry point was given types that it was not compiled for. The function has not run."""


class CheckingCompiler(Compiler):
    """A numba pipeline whose entry points raise `TypeMismatchError`. The function's own code is unchanged."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        context = self.state.targetctx
        self.state.targetctx = context.subtarget(get_python_api=partial(_CheckingApi, context))


def _require_type(expected: Any, value: object) -> None:
    try:
        matches = typeof(value) == expected
    except (NumbaError, ValueError):
        matches = False
    if not matches:
        raise TypeMismatchError


class _CheckingApi(PythonAPI):
    def to_native_value(self, expected: Any, value: ir.Value) -> Any:
        """Emit the check, and then numba's own unpacking, which calls this again for each item of a tuple."""
        if not isinstance(expected, types.Array | types.BaseTuple | types.Number | types.Boolean):
            raise TypeError(f"a stage takes arrays, numbers and tuples of them, not {expected}")
        if expected != types.float64:  # numba converts any real number to this, and refuses the rest
            self._emit_check(expected, value)
        return super().to_native_value(expected, value)

    def _emit_check(self, expected: Any, value: ir.Value) -> None:
        builder, is_array = self.builder, isinstance(expected, types.Array)
        accepted_class, accepted_dtype = self._new_global(), self._new_global()
        slow_path, done = builder.append_basic_block("check.slow"), builder.append_basic_block("check.done")

        def require_equal(actual: ir.Value, wanted: ir.Value) -> None:
            with cgutils.if_unlikely(builder, builder.icmp_unsigned("!=", actual, wanted)):
                builder.branch(slow_path)

        # The class comes first, because only an array has the other fields.
        value_class = self._load(value, _CLASS_OFFSET, self.pyobj)
        require_equal(value_class, builder.load(accepted_class))
        if is_array:
            flags = _INT(_LAYOUT_FLAGS[expected.layout] | _WRITEABLE * expected.mutable)
            require_equal(self._array_field(value, "descr", self.pyobj), builder.load(accepted_dtype))
            require_equal(self._array_field(value, "nd", _INT), _INT(expected.ndim))
            require_equal(builder.and_(self._array_field(value, "flags", _INT), flags), flags)
        elif isinstance(expected, types.BaseTuple):
            require_equal(self._load(value, object.__basicsize__, self.py_ssize_t), self.py_ssize_t(len(expected)))
        builder.branch(done)

        builder.position_at_end(slow_path)
        check = self.unserialize(self.serialize_object(partial(_require_type, expected)))
        self._return_if_failed(check)
        result = self.call_function_objargs(check, [value])
        self.decref(check)
        self._return_if_failed(result)
        self.decref(result)
        self._remember(accepted_class, value_class)
        if is_array:
            self._remember(accepted_dtype, self._array_field(value, "descr", self.pyobj))
        builder.branch(done)
        builder.position_at_end(done)

    def _new_global(self) -> ir.Value:
        variable = cgutils.add_global_variable(self.module, self.pyobj, self.module.get_unique_name("accepted"))
        variable.linkage, variable.initializer = "internal", self.pyobj(None)
        return variable

    def _load(self, value: ir.Value, offset: int, kind: ir.Type) -> ir.Value:
        return self.builder.load(cgutils.pointer_add(self.builder, value, offset, kind.as_pointer()))

    def _array_field(self, array: ir.Value, name: str, kind: ir.Type) -> ir.Value:
        return self._load(array, object.__basicsize__ + getattr(_ArrayFields, name).offset, kind)

    def _return_if_failed(self, result: ir.Value) -> None:
        """Emit a return for a failed call. Unpacked arguments need no clean-up, since kernels count no references."""
        with cgutils.if_unlikely(self.builder, cgutils.is_null(self.builder, result)):
            self.builder.ret(self.get_null_object())

    def _remember(self, variable: ir.Value, value: ir.Value) -> None:
        """Keep a reference, so that no other object can get the same address."""
        earlier = self.builder.load(variable)
        self.incref(value)
        self.builder.store(value, variable)
        self.decref(earlier)
