#include "recordings/import/Profile.h"

#include "protocol/model/Error.h"
#include "protocol/model/Producer.h"
#include "protocol/model/Text.h"
#include "recordings/import/LogRecord.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/LogKeys.h"

#include <fmt/format.h>
#include <toml++/toml.h>

namespace walkerscope::logs {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t largestProfile = std::size_t{4} << 20;

[[noreturn]] void fail(const toml::source_region& where, const std::string& message)
{
    throw Error(fmt::format("{}:{}: {}", where.path ? *where.path : "profile", where.begin.line, message));
}

/// One value of the profile, under the key that messages call it by.
struct Setting {
    const toml::node* node;
    std::string key;

    explicit operator bool() const { return node != nullptr; }
    [[noreturn]] void mustBe(const std::string& what) const { fail(node->source(), key + " must be " + what); }

    Setting operator[](const std::string& name) const { return {node->as_table()->get(name), name}; }
    Setting require(const std::string& name) const
    {
        if (!(*this)[name])
            fail(node->source(), fmt::format("this [[{}]] needs the key {}", key, inQuotes(name)));
        return (*this)[name];
    }
    void allowOnly(const Names& keys) const
    {
        if (!node->is_table())
            mustBe(fmt::format("written as [[{}]]", key));
        for (const auto& [name, value] : *node->as_table()) {
            if (std::ranges::count(keys, name.str()) == 0)
                fail(value.source(), unknownName(key + " key", name.str(), keys));
        }
    }

    /// Empty where the key is absent.
    std::vector<Setting> items(const std::string& form) const
    {
        if (!node)
            return {};
        if (!node->is_array())
            mustBe(form);
        std::vector<Setting> all;
        for (const toml::node& item : *node->as_array())
            all.push_back({&item, key});
        return all;
    }
    double number(double least = -1e9, double most = 1e9) const
    {
        const double value = node->is_number() ? node->value_or(NAN * 1.0) : NAN;
        if (std::isnan(value) || value < least || value > most)
            mustBe(fmt::format("a number from {} to {}", least, most));
        return value;
    }
    Vec3 vector() const
    {
        const std::string form = "three numbers, like [0, 0, 0]";
        const auto parts = items(form);
        if (parts.size() != 3)
            mustBe(form);
        const auto part = [&parts](int i) { return static_cast<float>(parts[i].number()); };
        return {part(0), part(1), part(2)};
    }
    std::string textOr(const std::string& fallback) const { return node ? text() : fallback; }
    std::string text() const
    {
        if (trimmed(node->value_or(std::string_view())).empty())
            mustBe("some text in quotes");
        return node->value_or(std::string());
    }
    template <typename Enum>
    Enum choice(std::span<const char* const> names) const
    {
        const auto found = std::ranges::find(names, asciiLower(trimmed(text())));
        if (found == names.end())
            fail(node->source(), unknownName(key, text(), {names.begin(), names.end()}));
        return static_cast<Enum>(found - names.begin());
    }
};

void addTuning(Header& header, const Setting& setting, const std::string& prefix)
{
    for (const auto& [name, node] : *setting.node->as_table()) {
        const Setting value{&node, prefix + std::string(name.str())};
        if (node.is_table()) {
            addTuning(header, value, value.key + '.');
        } else if (value.key == allowedLagKey) {
            header.tuning[0] = {value.key, {static_cast<float>(value.number(0, 600))}, "s", true};
        } else if (node.is_array()) {
            const Vec3 vector = value.vector();
            header.tuning.push_back({value.key, {vector.x, vector.y, vector.z}, "", true});
        } else {
            header.tuning.push_back({value.key, {static_cast<float>(value.number())}, "", true});
        }
    }
}

std::vector<Part> readParts(const Setting& shape)
{
    const std::string form = R"(a list of parts, like [["box", [0, 0, 0], [1, 1, 2]]])";
    std::vector<Part> parts;
    for (const Setting& part : shape.items(form)) {
        const auto items = part.items(form);
        if (items.size() != 3)
            part.mustBe(form);
        parts.push_back({items[0].choice<Primitive>(primitiveNames), items[1].vector(), items[2].vector()});
    }
    return parts;
}

void addModule(Header& header, const Setting& table)
{
    // The weapon's figures mean nothing to a log, but a scenario's tables can be pasted in as they are.
    table.allowOnly({"id", "label", "class", "index", "kind", "weight_t", "swap_s", "shape", "left_shape", "damage",
                     "speed", "range", "reload_s"});
    Module module{table.require("id").text()};
    module.label = table["label"].textOr(module.id);
    module.moduleClass = table.require("class").choice<ModuleClass>(moduleClassNames);
    module.index = static_cast<int>(table.require("index").number(1, slotMask));
    if (module.index != table["index"].number())
        table["index"].mustBe("a whole number");
    const ModuleKind usualKind = module.moduleClass == ModuleClass::Back ? ModuleKind::Passive : ModuleKind::Gun;
    module.kind = table["kind"] ? table["kind"].choice<ModuleKind>(moduleKindNames) : usualKind;
    module.weight = static_cast<float>(table.require("weight_t").number(0, 1000));
    module.swapTime = static_cast<float>(table.require("swap_s").number(0, 3600));
    module.rightShape = table["shape"] ? readParts(table["shape"]) : std::vector<Part>{{.size = {1, 1, 2}}};
    module.leftShape = table["left_shape"] ? readParts(table["left_shape"]) : module.rightShape;
    for (Part& part : module.leftShape)
        part.centre.x *= table["left_shape"] ? 1 : -1;
    for (const Module& other : header.modules) {
        if (other.id == module.id || (other.moduleClass == module.moduleClass && other.index == module.index))
            fail(table.node->source(), "this module has the id, or the class and index, of " + inQuotes(other.id));
    }
    header.modules.push_back(std::move(module));
}

void addExpectation(Header& header, const Setting& table)
{
    table.allowOnly({"name", "eventually", "always", "never", "walker", "machine", "from", "to"});
    Expectation expectation{.name = table.require("name").text(),
                            .walker = table["walker"].textOr(""),
                            .machine = table["machine"].textOr("")};
    int conditions = 0;
    using enum Expectation::Mode;
    for (const auto& [key, mode] : {std::pair("eventually", Eventually), {"always", Always}, {"never", Never}}) {
        if (!table[key])
            continue;
        expectation.mode = mode;
        expectation.condition = table[key].text();
        ++conditions;
    }
    if (conditions != 1)
        table.mustBe("given exactly one of eventually, always and never");
    const double from = table["from"] ? table["from"].number(0) : 0;
    expectation.ticks = {std::llround(from * logTickRate),
                         table["to"] ? std::llround(table["to"].number(from) * logTickRate) : maxTick};
    if (std::ranges::count(header.expectations, expectation.name, &Expectation::name) > 0)
        table["name"].mustBe("different for each [[expect]]");
    header.expectations.push_back(std::move(expectation));
}

Header headerFrom(const Setting& profile)
{
    profile.allowOnly({"name", "replicated", "allowed_lag", "drift_m", "drift_deg", "tuning", "module", "expect"});
    Header header{.tickRate = logTickRate, .title = profile["name"].textOr("game logs"), .producer = logsProducerName};
    const Setting lag = profile["allowed_lag"];
    header.tuning = {{allowedLagKey, {static_cast<float>(lag ? lag.number(0, 600) : defaultAllowedLag)}, "s", !!lag}};
    if (const Setting metres = profile["drift_m"])
        header.tuning.push_back({driftMetresKey, {static_cast<float>(metres.number(0, 100'000))}, "m", true});
    if (const Setting degrees = profile["drift_deg"])
        header.tuning.push_back({driftDegreesKey, {static_cast<float>(degrees.number(0, 180))}, "deg", true});
    if (const Setting tuning = profile["tuning"]) {
        if (!tuning.node->is_table())
            tuning.mustBe("written as [tuning]");
        addTuning(header, tuning, "");
    }
    std::ranges::copy(replicatedSchemaFields(), std::back_inserter(header.replicated));
    for (const Setting& watch : profile["replicated"].items(R"(a list of names, like ["ammo", "heat"])")) {
        if (std::ranges::count(header.replicated, watch.text()) == 0)
            header.replicated.push_back(watch.text());
    }
    for (const Setting& table : profile["module"].items("written as [[module]]"))
        addModule(header, table);
    for (const Setting& table : profile["expect"].items("written as [[expect]]"))
        addExpectation(header, table);
    return header;
}

} // namespace

Header parseProfile(std::string_view text, const std::string& name)
{
    try {
        const toml::table root = toml::parse(decodeTextFile(text), std::string_view(name));
        return headerFrom({&root, "profile"});
    } catch (const toml::parse_error& error) {
        fail(error.source(), validUtf8(split(error.description(), '\n')[0]));
    }
}

Header readProfile(const std::string& path)
{
    return parseProfile(path.empty() ? "" : readFile(path, largestProfile), path);
}

} // namespace walkerscope::logs
