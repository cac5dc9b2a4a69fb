"""How one plane looks: its model, flame and wingtip trails."""

from game.frame import Item, Material, Part, Sky
from game.geometry import transforms
from game.world.plane.airframe import PlaneModel
from game.world.plane.effects import Exhaust, Trails
from game.world.plane.pose import Pose

PAINT = Material(specular=(0.55, 0.55, 0.55))


def plane_items(
    model: PlaneModel, pose: Pose, gear_down: bool = False, material: Material = PAINT
) -> list[Item]:
    airframe, transform = model.airframe, transforms.pose(pose.position, pose.attitude)
    joints = airframe.joints(pose.elevator, pose.aileron)
    parts = [*airframe.parts, *[Part(airframe.wheels)] * gear_down]
    items = [Item.of(part, transform, material, joints) for part in parts]
    items[0].shadow = airframe.shadow if material is PAINT else None
    return items


class PlaneLook:
    def __init__(self, model: PlaneModel, sky: Sky, start: Pose) -> None:
        self.model = model
        self.exhaust = Exhaust(model.aircraft, model.airframe.wingtip, sky.night)
        self.trails = Trails(model.airframe.wingtip, sky.cloud_lit)
        self.trails.record(start, load_g=1)
