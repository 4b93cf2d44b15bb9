"""Dragging and tapping, by mouse and with real touches."""


def corners(phone, *targets):
    """Waits first, since an answer can move the cards, and the guard against double taps can cover one."""
    phone.page.until("isSettled() && !document.querySelector('[data-tapped]')")
    boxes = [target.bounding_box() for target in targets]
    return [{"x": box["x"] + 14, "y": box["y"] + 22} for box in boxes]


def drag_by_mouse(phone, card, target):
    start, end = corners(phone, card, target)
    phone.page.mouse.move(**start)
    phone.page.mouse.down()
    phone.page.mouse.move(**end, steps=3)
    phone.page.mouse.up()


def touch(phone, start, *path):
    """Puts a finger down, moves it along the path and lifts it. The browser decides what gesture that is."""
    screen = phone.page.context.new_cdp_session(phone.page)
    for event, points in (("touchStart", [start]), *(("touchMove", [point]) for point in path), ("touchEnd", [])):
        screen.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})


def drag_by_finger(phone, card, target):
    touch(phone, *corners(phone, card, target))


def slide(phone, target, *steps):
    """Touches the target's corner, and moves to each (across, down) from there."""
    (start,) = corners(phone, target)
    touch(phone, start, *({"x": start["x"] + across, "y": start["y"] + down} for across, down in steps))


def tap(phone, target):
    """Unlike `click`, this also taps a button that is marked as disabled."""
    slide(phone, target)
