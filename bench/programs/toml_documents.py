import tomllib

DOCUMENT = "\n".join(
    f'[server.s{n}]\nname = "host {n}"\nports = [80, 443, {n}]\nratio = {n}.5\nup = true\n'
    f'limits = {{ cpu = {n}, note = "a\\tb" }}'
    for n in range(50)
)

print(sum(len(tomllib.loads(DOCUMENT)["server"]) for _ in range(60)))
