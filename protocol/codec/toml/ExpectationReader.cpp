#include "protocol/codec/toml/ExpectationReader.h"

#include "protocol/base/Text.h"

#include <fmt/format.h>

namespace walkerscope {

std::vector<Expectation> readExpectations(const TomlTable& root, int tickRate, Dialect dialect)
{
    const Names modes{"eventually", "always", "never", "when"};
    const Names keys{"name",   "eventually", "always", "never",   "when", "then", "within",
                     "walker", "entity",     "kind",   "machine", "from", "to"};
    std::vector<Expectation> expectations;
    for (const TomlTable& table : root.tables("expect", keys, dialect == Dialect::Scenario ? 1000 : SIZE_MAX)) {
        const TomlValue name = table.require("name");
        if (std::ranges::count(expectations, name.name(dialect), &Expectation::name) > 0)
            name.fail(
                fmt::format("duplicate name: there is already an expectation named {}", inQuotes(name.name(dialect))));
        const auto isGiven = [&table](const std::string& mode) { return table.find(mode).has_value(); };
        if (std::ranges::count_if(modes, isGiven) != 1)
            table.fail("an [[expect]] needs exactly one of eventually, always and never, or when with then and within");
        const auto mode = std::ranges::find_if(modes, isGiven);
        const TomlValue condition = table.require(*mode);
        Expectation expectation{name.name(dialect), static_cast<Expectation::Mode>(mode - modes.begin()),
                                dialect == Dialect::Scenario ? condition.text() : condition.name(dialect)};
        if (expectation.mode == Expectation::Mode::When) {
            expectation.then = table.require("then").name(Dialect::Profile);
            expectation.within = std::llround(table.require("within").number(0, 1e6) * tickRate);
        } else if (isGiven("then") || isGiven("within")) {
            table.fail("then and within can only be used with when");
        }
        if (const auto item = table.findEntity())
            expectation.entity = item->name(dialect);
        if (const auto item = table.find("kind"))
            expectation.kind = item->name(dialect);
        if (const auto item = table.find("machine"))
            expectation.machine = item->name(dialect);
        if (const auto item = table.find("from"))
            expectation.ticks.first = std::llround(item->number(0, 1e9) * tickRate);
        if (const auto item = table.find("to"))
            expectation.ticks.last = std::llround(item->number(0, 1e9) * tickRate);
        if (expectation.ticks.empty())
            table.require("to").fail("to must not be earlier than from");
        expectations.push_back(std::move(expectation));
    }
    return expectations;
}

} // namespace walkerscope
