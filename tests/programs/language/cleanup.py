#: run - => normal
log = []


def noted():
    seen = log[:]
    log.clear()
    return seen


def outcome(function):
    try:
        return function()
    except Exception as error:
        return type(error)


def every_way_out(way):
    for round_ in range(2):
        try:
            try:
                if way == "break":
                    break
                if way == "continue":
                    continue
                if way == "return":
                    return round_
                if way == "raise":
                    raise KeyError
            finally:
                log.append("inner")
        finally:
            log.append("outer")
        log.append("after")
    else:
        log.append("else")
    return "end"


both = ["inner", "outer"]
assert every_way_out("break") == "end" and noted() == both
assert every_way_out("continue") == "end" and noted() == both * 2 + ["else"]
assert every_way_out("return") == 0 and noted() == both
assert outcome(lambda: every_way_out("raise")) is KeyError and noted() == both
assert every_way_out("fall") == "end" and noted() == (both + ["after"]) * 2 + ["else"]


def returns_the_old_value():
    x = 1
    try:
        return x
    finally:
        x = 2


def finally_wins():
    for _ in range(2):
        try:
            raise KeyError
        finally:
            continue
    try:
        return 1
    finally:
        return 2


def bare_raise_in_finally(pending):
    try:
        raise KeyError
    except KeyError:
        try:
            if pending:
                raise ValueError
        finally:
            raise


def raises_what_the_caller_handles():
    try:
        pass
    finally:
        raise


def handles_for_a_callee():
    try:
        raise KeyError
    except KeyError:
        raises_what_the_caller_handles()


def name_is_unbound_afterwards():
    error = None
    for _ in range(1):
        try:
            raise KeyError
        except KeyError as error:
            break
    return error


def else_is_not_protected():
    try:
        pass
    except KeyError:
        return "caught"
    else:
        raise KeyError


assert returns_the_old_value() == 1 and finally_wins() == 2
assert outcome(lambda: bare_raise_in_finally(True)) is ValueError
assert outcome(lambda: bare_raise_in_finally(False)) is KeyError
assert outcome(raises_what_the_caller_handles) is RuntimeError
assert outcome(handles_for_a_callee) is KeyError
assert outcome(name_is_unbound_afterwards) is UnboundLocalError
assert outcome(else_is_not_protected) is KeyError


class Manager:
    def __init__(self, name, suppresses=False):
        self.name = name
        self.suppresses = suppresses

    def __enter__(self):
        log.append("+" + self.name)
        return self.name

    def __exit__(self, kind, error, traceback):
        assert (kind is None) == (error is None) == (traceback is None)
        log.append(("-" + self.name, kind))
        return self.suppresses


def returns_through_managers():
    with Manager("a") as a, Manager("b") as b:
        return a + b


def inner_manager_suppresses():
    with Manager("a"), Manager("b", suppresses=True):
        raise KeyError
    return "went on"


def target_fails_inside():
    with Manager("a") as (_, _):
        pass


def is_no_manager():
    with 1:
        pass


assert returns_through_managers() == "ab"
assert noted() == ["+a", "+b", ("-b", None), ("-a", None)]
assert inner_manager_suppresses() == "went on"
assert noted() == ["+a", "+b", ("-b", KeyError), ("-a", None)]
assert outcome(target_fails_inside) is ValueError and noted() == ["+a", ("-a", ValueError)]
assert outcome(is_no_manager) is TypeError
