from libc.stdint cimport int16_t

from matein.engine.mate.guidance.features cimport VALUES, Features

cdef enum:
    HIDDEN = 32
    OUTPUTS = 2

cdef struct Network:  # in 256ths
    int16_t inputs[VALUES][HIDDEN]
    int16_t outputs[OUTPUTS][HIDDEN]
    int16_t biases[OUTPUTS]

cdef struct Forecast:  # natural logarithms
    float odds  # that the attacker wins
    float proof  # of the nodes that proving it takes, if so


cdef Forecast forecast(Features* features, bint after_attack) noexcept nogil
