class Painter:
    def __init__(self, campaign, members): ...
    def paint(self, viewer, ticket, batch, *, whole):
        return ""
