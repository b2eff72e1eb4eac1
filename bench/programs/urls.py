from urllib.parse import parse_qs, quote, urljoin, urlsplit

total = 0
for n in range(6000):
    url = urljoin(f"https://example.org/a/{n}/b", f"../c{n}?q={quote(f'x {n}')}&r=1#top")
    total += len(parse_qs(urlsplit(url).query))
print(total)
