STYLE: dict = {}
