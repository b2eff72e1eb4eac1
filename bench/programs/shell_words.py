import shlex

LINE = " ".join(f"--name{n}='a b' \"c {n}\" d\\ e" for n in range(50))

print(sum(len(shlex.join(shlex.split(LINE))) for _ in range(250)))
