#: check divide => bug ZeroDivisionError
import sys

divisor = 1
sys.modules[__name__].divisor = 0


def divide():
    return 1 // divisor
