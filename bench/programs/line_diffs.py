import difflib

BEFORE = [f"line {n} of {n * n % 17}\n" for n in range(300)]
AFTER = [f"line {n} of {n * n % 17 + (n % 9 == 0)}\n" for n in range(5, 310)]

print(sum(len(list(difflib.ndiff(BEFORE, AFTER))) for _ in range(25)))
