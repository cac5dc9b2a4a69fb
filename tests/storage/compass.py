import math


def bearing_deg(start, end):
    """Along the great circle, clockwise from north."""
    here, there = math.radians(start.latitude), math.radians(end.latitude)
    apart = math.radians(end.longitude - start.longitude)
    north = math.cos(here) * math.sin(there) - math.sin(here) * math.cos(there) * math.cos(apart)
    return math.degrees(math.atan2(math.sin(apart) * math.cos(there), north))


def north_deg(locate, row, column):
    """Where true north lies at this cell, clockwise from the top of the grid."""
    return -bearing_deg(locate(row, column), locate(row - 1, column))
