import textwrap

TEXT = " ".join(f"word{'s' * (n % 7)} well-known{',' * (n % 2)}" for n in range(500))

print(sum(len(textwrap.wrap(TEXT, 20 + width % 60)) for width in range(200)))
