from libc.stdint cimport int16_t

from matein.engine.mate.guidance.features cimport ALL_VALUES, Features

cdef enum:
    HIDDEN = 32

cdef struct Network:  # in 256ths
    int16_t outputs[2][HIDDEN]
    int16_t biases[2]
    int16_t inputs[ALL_VALUES][HIDDEN]  # a network that is not shown the men has no weights for them

cdef struct Forecast:  # natural logarithms
    float odds  # that the attacker wins
    float proof  # of the nodes that proving it takes, if so


cdef void run(Network* network, Features* features, float* outputs) noexcept nogil
cdef Forecast forecast(Features* features, bint after_attack) noexcept nogil
cdef float distance(Features* features, bint after_attack) noexcept nogil
