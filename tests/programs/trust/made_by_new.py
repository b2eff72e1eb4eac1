#: check Base.__init__ => unknown
#: check Own.__init__ => unsupported
#: check Faulty.__init__ => bug ZeroDivisionError
"""`__init__` gets no blank object where `__new__` would have prepared one."""


class Base:
    def __init__(self, n: int):
        self.n = n
        self.set_up()

    def set_up(self):
        pass


class Logged(Base):
    def __new__(cls, n: int):
        made = super().__new__(cls)
        made.log = []
        return made

    def set_up(self):
        self.log.append(1)


class Own:
    scale = 1

    def __new__(cls):
        made = super().__new__(cls)
        made.scale = 0
        return made

    def __init__(self):
        self.part = 1 // self.scale


class Faulty:
    def __init__(self, n: int):
        self.part = 1 // n


class FaultyHeir(Faulty):
    def __new__(cls, n: int):
        return super().__new__(cls)
