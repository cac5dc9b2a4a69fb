import itertools
import re
import subprocess

from game.frame import Light
from game.render.tiers import TIERS


def space_variants():
    for tier in ((), ("GPU",)):
        for casters, kind in itertools.product(
            (0, 2), ("ROCK MOON", "EARTH", "GAS SATURN", "RINGS")
        ):
            yield "globe", (f"CASTERS {casters}", *kind.split(), *tier)
        for kind in ("SURFACE", "FLAMES", "CORONA", "AIR", "MILKY_WAY"):
            yield "space_glow", (kind, *tier)


def variants():
    from game.render.land.triangulation import KINDS
    from game.render.shadows.light_shadows import light_defines

    for tier in TIERS.values():
        sizes = (
            f"PATCH {tier.patch_cells}",
            f"REACH {tier.detail_reach}.0",
            f"LEVELS {tier.baked_levels}",
            *(("GRIT_M 70.0", "SLIDE_SHARE 0.15") if tier.baked_levels else ()),
            "GROVE 8",
        )
        prefix, light = ("", ()) if tier.baked_levels else ("lit_", ("HDR",))
        for kind in KINDS if tier.baked_levels else ("DRY", "SHORE", "OPEN"):
            yield f"{prefix}terrain", (tier.define, *kind.split(), *sizes, *light)
        for name in (f"{prefix}forest", "sky"):
            yield name, (tier.define, *sizes, *light)
        if tier.shadows:
            yield "lit_terrain", (tier.define, "MIRROR", *sizes, "HDR")
            yield "forest_caster", (tier.define, *sizes, "HDR")
            yield from (("mesh_caster", (*joints, "HDR")) for joints in ((), ("JOINTS",)))
            for switches in ("JOINTS", "TEXTURED,CUT_OUT", "TEXTURED,CLEAR_TEXTURE,TWO_SIDED"):
                yield "lit_mesh", (tier.define, *switches.split(","), "HDR")
    for switches in itertools.product(
        ("", "FLAT", "PER_PIXEL"),
        ("", "TEXTURED", "TEXTURED,CUT_OUT", "TEXTURED,CLEAR_TEXTURE"),
        *(("", s) for s in ("JOINTS", "TWO_SIDED", "UNTONED", "DISTANT_LIGHTS 3")),
    ):
        yield "mesh", tuple(filter(None, ",".join(switches).split(",")))
    lights = [Light((0, 1, 0, 1), half_size=(n % 2,) * 2, casts_shadows=n < 7) for n in range(8)]
    for shading, (switches, count) in itertools.product(
        ((), ("FLAT",), ("PER_PIXEL",)), (((), 1), (("TEXTURED", "TWO_SIDED", "STRAIGHT_ALPHA"), 8))
    ):
        yield "mesh", (*shading, *switches, *light_defines(lights[:count]))
    yield from (("light_caster", defines) for defines in ((), ("CHEQUERED",)))
    yield from (("prelit", defines) for defines in ((), ("BLURRED",)))
    yield from (("horizon", defines) for defines in ((), ("AIR",)))
    yield from space_variants()
    yield from ((name, ("HDR",)) for name in ("cloud_march", "cloud_blend", "lit_cloud_deck"))
    yield from (("light_shafts", (step, "HDR")) for step in ("GATHER", "SPREAD"))
    yield from ((name, ("ULTRA", "HDR")) for name in ("sprites", "lines"))
    yield from (("cloud_shadow_map", ()), ("clouds", ("LOW",)))
    for light in ((), ("HDR",)):
        yield from (("sun", (body, *light)) for body in ("SUN", "MOON"))
        yield "stars", ("THROUGH_AIR", *light)
    yield "ground_bake", ("UNFARMED",)
    for light in ((), ("HDR",)):
        yield from (("bloom", (step, *light)) for step in ("GATHER", "SPREAD", "JOIN"))
        yield from ((name, light) for name in ("tone_map", "fxaa", "sprites", "lines", "portal"))
        yield from ((name, light) for name in ("clouds", "precipitation"))
    yield from ((name, ()) for name in ("ground_bake", "shadow", "sprites", "lines", "canvas"))
    yield from ((name, ()) for name in ("flare", "stars", "portal", "cloud_deck"))


def test_the_reference_compiler_accepts_every_variant(window, tmp_path):
    from game.render.opengl import programs

    files = []
    for number, (name, defines) in enumerate(variants()):
        for stage in ("vertex", "fragment"):
            files.append(tmp_path / f"{name}-{number}.{stage[:4]}")
            files[-1].write_text(programs.source(name, stage, defines))
    done = subprocess.run(["glslangValidator", *files], capture_output=True, text=True)
    assert done.returncode == 0, re.findall(r".*\nERROR.*", done.stdout)
    with_main = {
        path.stem for path in programs.SHADERS.iterdir() if "void main" in path.read_text()
    }
    assert with_main == {name for name, _ in variants()}
