"""Each row on constants."""

import pytest

from conformance.agreement import agrees
from conformance.calls import calls_of, outcome_expression, program_of
from conformance.rows import EACH_ROW, FAULTS_SHOWN, THIS_PYTHON


def script(section, row, calls):
    lines = [program_of(section, row)]
    for number, call in enumerate(calls):
        lines.append(f"def call_{number}():")
        lines += [f"    {name} = {argument.source}" for name, argument in call.arguments.items()]
        lines.append(f"    return {outcome_expression(row, call.watched)}")
        lines.append(f"outcome_{number} = call_{number}()")
    return "\n".join(lines) + "\n"


@EACH_ROW
def test_agrees_with_cpython(cli, section, row):
    calls = calls_of(section, row)
    assert calls
    faults = []
    while calls:  # a call that ends the run costs one more process
        cli.write("row.py", script(section, row, calls))
        run = cli.json("run", "row.py::<module>", "--timeout", "60", *THIS_PYTHON)
        done = sum(f"outcome_{number}" in run["store"] for number in range(len(calls)))
        for number, call in enumerate(calls[:done]):
            actual = run["store"][f"outcome_{number}"]
            if not agrees(eval(actual), eval(call.expected)):
                faults.append(f"{call}: got {actual}, CPython {call.expected}")
        output = "".join(call.output for call in calls[:done])
        if not (
            run["stdout"] == output if done == len(calls) else run["stdout"].startswith(output)
        ):
            faults.append(f"printed {run['stdout']!r}, CPython {output!r}")
        if done < len(calls) and not (row.unsupported and run["outcome"] in ("unsupported", "cut")):
            faults.append(f"{calls[done]}: {run['outcome']}: {run['message']}")
        calls = calls[done + 1 :]
    if faults:
        pytest.fail("\n".join([row.code, *faults[:FAULTS_SHOWN]]), pytrace=False)
