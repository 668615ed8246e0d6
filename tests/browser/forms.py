"""Filling in the playground's forms. A field is found by its path in the request."""


def place(page, path):
    return page.locator(f'[data-path="{path}"]')


def enter(page, path, text):
    field = place(page, path).locator("input")
    field.fill(text)
    field.blur()


def add_field(page, path, name):
    adder = place(page, f"{path}+")
    adder.locator("summary").click()
    adder.get_by_role("searchbox").fill(name)
    adder.get_by_role("searchbox").press("Enter")


def give_dice(page, **dice):
    add_field(page, "", "dice")
    add_field(page, "dice", "rolls")
    for count, (key, faces) in enumerate(dice.items()):
        roll = f"dice.rolls[{count}]"
        if count:
            place(page, "dice.rolls+").get_by_role("button").click()
        enter(page, f"{roll}.key", key)
        for number, face in enumerate(faces):
            if number:
                place(page, f"{roll}.faces+").get_by_role("button").click()
            enter(page, f"{roll}.faces[{number}]", str(face))
