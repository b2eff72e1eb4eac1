#: check divide => bug ZeroDivisionError
divisor = 1
exec("divisor = 0")


def divide():
    return 1 // divisor
