"""The arithmetic of a neuron, for kernels. It is quick, and it rounds alike on every processor."""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

LANES = 8


@intrinsic
def dot(_: Any, first: Any, second: Any, length: Any) -> Any:
    """Return the dot product of the starts of two contiguous arrays. The length must be a multiple of `LANES`.

    numba would use vector instructions only if it may reorder the sum, and the order would depend on the processor.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, word = ir.VectorType(ir.DoubleType(), LANES), ir.IntType(64)
        arrays = (context.make_array(first)(context, builder, array) for array in arguments[:2])
        starts = [builder.bitcast(array.data, vector.as_pointer()) for array in arrays]
        totals = cgutils.alloca_once(builder, vector)
        builder.store(vector([0.0] * LANES), totals)
        with cgutils.for_range(builder, builder.udiv(arguments[2], word(LANES))) as loop:
            factors = [builder.load(builder.gep(start, [loop.index]), align=8) for start in starts]
            builder.store(builder.fadd(builder.load(totals), builder.fmul(*factors)), totals)
        sums = builder.load(totals)
        for half in (4, 2, 1):
            upper = ir.VectorType(ir.IntType(32), LANES)([(lane + half) % LANES for lane in range(LANES)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, upper))
        return builder.extract_element(sums, word(0))

    return types.float64(first, second, types.int64), emit


_LOG_2 = math.log(2)


@register_jitable(forceinline=True, error_model="numpy")
def squash(total: float, span: float) -> float:
    """Return tanh for a span of 2, and the logistic function for a span of 1, to within 1e-14."""
    exponent = min(max(span * total, -40.0), 40.0)
    doublings = np.rint(exponent * (1 / _LOG_2))
    rest = exponent - doublings * _LOG_2
    # The Padé approximant of exp(rest) is (even + odd) / (even - odd).
    even = 30240.0 + rest**2 * (3360.0 + 30.0 * rest**2)
    odd = rest * (15120.0 + rest**2 * (420.0 + rest**2))
    scale = np.int64(np.int64(doublings) + 1023 << 52).view(np.float64)
    return 1.0 - span * (even - odd) / (scale * (even + odd) + (even - odd))
