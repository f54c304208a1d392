"""Every format can be started by a command that offers, and describes, all of its options."""

import pytest

from bot.formats import all_formats
from tests.support.formats import start_command


def parameters(server, format_id):
    group, name = start_command(server, format_id)[0].split()
    slash = server.env.bot.tree.get_command(group).get_command(name)
    return {each.name: each for each in slash.parameters}


async def test_a_start_command_has_its_formats_options_and_their_bounds(server):
    for format_id, rules in all_formats().items():
        offered = parameters(server, format_id)
        assert not any(each.required for each in offered.values())
        assert all(1 < len(each.description) <= 100 for each in offered.values())
        for name, schema in rules.options_model.model_json_schema()["properties"].items():
            bounds = schema.get("anyOf", [schema])[0]
            assert offered[name].min_value == bounds.get("minimum")
            assert offered[name].max_value == bounds.get("maximum")


@pytest.mark.parametrize("rules", [r for r in all_formats().values() if r.smaller_tables])
def test_an_option_means_the_same_in_a_format_for_smaller_tables(rules):
    """A night carries options over by name, so a pack's size must not become a stack's."""
    own = rules.options_model.model_fields
    for other in rules.smaller_tables:
        for name, field in all_formats()[other].options_model.model_fields.items():
            assert name not in own or own[name].description == field.description
