#: check divide => unsupported
divisor = 1
exec("divisor = 0")


def divide():
    return 1 // divisor
