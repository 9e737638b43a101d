"""Reads an IntGrid layer of an LDtk project, or of one level that it keeps in its own file."""

from collections import defaultdict

import numpy as np

from game.core.errors import InputError
from game.core.files.source import Source, read_beside
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.levels import layers as layer_names
from game.subjects.grid.files.boards.levels.parsing import Element, parse_json
from game.subjects.grid.files.boards.levels.tile_data import Tiles, unsigned
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.sheet import Medium, Sheet, encode_numbers
from game.subjects.grid.model.board import FLOOR, WALL, Cell, check_size

_MOST_LAYERS = 20  # of a project whose levels are in other files
_OFFSETS = "__pxTotalOffsetX", "__pxTotalOffsetY"


@layer_names.refusing_damage()
def ldtk_sheet(project: Element, source: Source, wanted: str | None) -> Sheet:
    levels = _levels(project)
    # Each layer is in every level, so its name has the level's before it.
    names = {
        f"{level}/{layer}" if len(levels) > 1 else layer: (level, layer)
        for level, node in levels.items()
        for layer in _int_grid_names(node, project)
    }
    if not names:
        raise InputError(_("It has no IntGrid layer."))
    doubts = []
    if wanted is None or wanted in levels:
        level_name = wanted or next(iter(names.values()))[0]
        own = {layer: name for name, (level, layer) in names.items() if level == level_name}
        first, *others = layer_names.named_as_walls(list(own)) or own
        name = own[first]
        doubts += [layer_names.doubt_about_layer(name, own[other]) for other in others[:1]]
    else:
        name = layer_names.find_layer(wanted, list(names))

    instances = _instances(levels[names[name][0]], source)
    layer = next(each for each in instances if each["__identifier"] == names[name][1])
    codes, values = encode_numbers(_values(layer))
    titles = defaultdict(str, _value_names(project, layer))
    walls = [each for each in values if each and not layer_names.is_named_as_floor(titles[each])]
    unsure = [value for value in walls if layer_names.wall_rank(titles[value]) is None]
    if unsure and (len(walls) > 1 or titles[unsure[0]]):
        text = _("Every painted value is read as a wall, but some may be floor.")
        other = dict.fromkeys(map(str, unsure[-1:]), FLOOR)
        doubts.append(Doubt(text, ReadOptions(legend=other), Topic.LEGEND))
    elif not walls and len(values) > 1:
        doubts.append(layer_names.doubt_about_empty_cells())
    ends, unsure_ends = layer_names.ends_among(
        (entity["__identifier"], _cell_of(entity, each, layer))
        for each in instances
        for entity in each.get("entityInstances", ())
    )
    return Sheet(
        codes,
        [str(value) for value in values],
        Medium.LEVEL,
        N_("{width}×{height} LDtk level"),
        [_("layer “{name}”").format(name=name)],
        doubts + unsure_ends,
        legend={str(value): WALL if value in walls else FLOOR for value in values},
        is_certain=True,
        markers=ends,
        layer=name,
        layers=list(names),
    )


def _levels(project: Element) -> dict[str, Element]:
    worlds = [project, *(project.get("worlds") or ())]
    levels = [level for world in worlds for level in world.get("levels") or ()]
    levels = [project] if "layerInstances" in project else levels
    names = layer_names.unique_names(str(level.get("identifier", ""))[:80] for level in levels)
    return dict(zip(names, levels, strict=True))


def _int_grid_names(level: Element, project: Element) -> list[str]:
    if (instances := level.get("layerInstances")) is not None:
        return [each["__identifier"] for each in instances if each["__type"] == "IntGrid"]
    definitions = project["defs"]["layers"][:_MOST_LAYERS]
    return [each["identifier"] for each in definitions if each["__type"] == "IntGrid"]


def _instances(level: Element, source: Source) -> list[Element]:
    if level.get("layerInstances") is None:
        file = str(level["externalRelPath"])
        if (data := read_beside(source, file, (".ldtkl",))) is None:
            text = _("Its level is in {file}, which can’t be read. Open that file itself.")
            raise InputError(text.format(file=file[-80:]))
        level = parse_json(data)
    return list(level["layerInstances"])


def _values(layer: Element) -> Tiles:
    check_size(width := int(layer["__cWid"]), height := int(layer["__cHei"]))
    if "intGridCsv" in layer:
        return unsigned(layer["intGridCsv"]).reshape(height, width)
    values = np.zeros(width * height, np.int64)
    for cell in layer["intGrid"]:  # before LDtk 0.8, whose values count from 0
        values[cell["coordId"]] = cell["v"] + 1
    return unsigned(values).reshape(height, width)


def _value_names(project: Element, layer: Element) -> dict[int, str]:
    definitions = project.get("defs", {}).get("layers", ())
    return {
        value.get("value", index): str(value.get("identifier") or "")
        for definition in definitions
        if definition.get("identifier") == layer["__identifier"]
        for index, value in enumerate(definition.get("intGridValues", ()), 1)
    }


def _cell_of(entity: Element, own: Element, layer: Element) -> Cell:
    """Returns an entity's cell in a layer whose grid size and offset may differ from its own."""
    size = int(layer.get("__gridSize", 1))
    side = int(own.get("__gridSize", size))
    shifts = (own.get(key, 0) - layer.get(key, 0) for key in _OFFSETS)
    parts = zip(entity["__grid"], shifts, strict=True)
    return Cell(*(int(part * side + side // 2 + shift) // size for part, shift in parts))
