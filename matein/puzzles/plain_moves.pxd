cpdef object plain_move(object board, str piece, str squares)
