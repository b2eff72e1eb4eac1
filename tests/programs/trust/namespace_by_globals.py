#: check divide => bug ZeroDivisionError
divisor = 1


def configure():
    globals().update(divisor=0)


configure()


def divide():
    return 1 // divisor
