#include "sim/survey/Scaffold.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "sim/enforce/names/Attributes.h"
#include "sim/scenario/TomlWriter.h"
#include "sim/survey/Inputs.h"
#include "sim/survey/World.h"

#include <fmt/ranges.h>

namespace walkerscope::sim::survey {
namespace {

using enforce::Routine;

template <typename Texts>
toml::array tomlList(const Texts& texts)
{
    toml::array list;
    for (const auto& text : texts)
        list.push_back(validUtf8(text));
    return list;
}

std::string tableText(const char* list, toml::table table)
{
    return writeScenario(toml::table{{list, toml::array{std::move(table)}}});
}

/// The action as comments. `remark` follows its heading.
std::string commentedAction(toml::table action, const std::string& remark)
{
    const std::string text = tableText("action", std::move(action));
    std::string commented;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.empty())
            commented += fmt::format("# {}{}\n", line, line.starts_with("[[") ? "  # " + remark : "");
    }
    return '\n' + commented;
}

class Scaffolder {
public:
    Scaffolder(const ModSurvey& survey, const std::string& className)
        : m_survey(survey), m_class(className), m_starts(startsOf(survey, className)),
          m_world(survey.places(), classesNeeded(), false)
    {
    }

    std::string entities() const
    {
        std::string text;
        for (const World::Entity& entity : m_world.entities()) {
            auto [list, table] = World::tableOf(entity);
            if (const auto members = membersSetBy(entity, enforce::Entry::UserAction); !members.empty())
                table.insert("alike", tomlList(members));
            text += tableText(list, table);
            if (const auto sent = membersSetBy(entity, enforce::Entry::Rpc); !sent.empty() && !table.contains("alike"))
                text += fmt::format("# alike = {}  # plain members on which all clients must agree\n",
                                    writeValue(tomlList(sent)));
        }
        return text;
    }

    std::string actions() const
    {
        std::string text = ownerAction();
        for (const Start* start : m_starts) {
            std::vector<std::string_view> names;
            std::ranges::transform(start->routine->method.function->parameters, std::back_inserter(names),
                                   &enforce::Variable::name);
            const std::string position = m_survey.scripts()->positionOf(
                {start->routine->scope.script, start->routine->method.function->range.begin});
            text += commentedAction(
                m_world.actionOf(*start, std::vector<std::size_t>(start->arguments.size()), 1),
                start->arguments.empty() ? position : fmt::format("{}, with {}", position, fmt::join(names, ", ")));
        }
        return text.empty()
                   ? "\n# The game calls no method of the class that sends or bumps.\n"
                   : "\n# The ways into the class. Uncomment those that you need, and give them real values.\n" + text;
    }

private:
    /// The class's own starts and the user actions that use it. A method that a client calls stands for its RPC.
    static std::vector<const Start*> startsOf(const ModSurvey& survey, const std::string& className)
    {
        std::vector<const Start*> starts;
        for (const Start& start : survey.starts()) {
            const bool isHelper =
                !start.isRoot && std::ranges::all_of(start.routine->callers, &enforce::CallEdge::isOnThis);
            const bool isSent = std::ranges::any_of(start.routine->callers, [](const enforce::CallEdge* call) {
                return call->kind == enforce::CallEdge::Rpc;
            });
            const bool usesClass = start.how == Start::Use && std::ranges::count(start.classes, className) > 0;
            if (isHelper || isSent || (start.className != className && !usesClass))
                continue;
            if (start.how == Start::CallOnClient && !starts.empty() && starts.back()->routine == start.routine)
                starts.pop_back();
            starts.push_back(&start);
        }
        return starts;
    }

    /// An action comes first, since its entity has the components that it looks for.
    std::vector<std::string> classesNeeded() const
    {
        std::vector<std::string> classes;
        for (const Start* start : m_starts) {
            if (start->how == Start::Use)
                classes.push_back(start->className);
        }
        classes.push_back(m_class);
        for (const Start* start : m_starts)
            std::ranges::copy(start->classes, std::back_inserter(classes));
        return classes;
    }

    /// Nothing in a class says who owns its entity, so that is left to the user.
    std::string ownerAction() const
    {
        const World::Entity* entity = m_world.entityWith(m_class);
        const auto isClients = [](const Start* start) { return start->how == Start::CallOnClient; };
        if (!entity || entity->host != Place::Entity || std::ranges::none_of(m_starts, isClients))
            return {};
        return commentedAction(toml::table{{"at", 0.5}, {"do", "give"}, {"entity", entity->name}, {"to", "ada"}},
                               "only if your game makes a player its owner; the server owns it otherwise");
    }

    /// The entity's plain members that an action or a broadcast sets on every client.
    std::set<std::string> membersSetBy(const World::Entity& entity, enforce::Entry::Kind kind) const
    {
        std::set<std::string> members;
        for (const Start* start : m_starts) {
            for (const Routine* routine : start->code) {
                if (!routine->isEntry(kind) ||
                    both(routine->entry->side, enforce::Side::Client) != enforce::Side::Client)
                    continue;
                for (const enforce::MemberAccess& access : routine->accesses) {
                    const enforce::Variable& member = *access.member.variable;
                    if (access.isWrite && access.guard.side == enforce::Side::Any &&
                        entity.has(access.member.owner->name()) && enforce::isInstanceField(&member) &&
                        !enforce::isProperty(&member))
                        members.insert(fmt::format("{}.{}", access.member.owner->name(), member.name));
                }
            }
        }
        return members;
    }

    const ModSurvey& m_survey;
    std::string m_class;
    std::vector<const Start*> m_starts;
    World m_world;
};

} // namespace

std::vector<std::string> classesToScaffold(const enforce::Program& program)
{
    const auto performs = [](const enforce::Function* method) {
        return method->name == "PerformAction" && method->body;
    };
    std::set<std::string> names;
    for (const enforce::Class& layer : program.classes()) {
        if (layer.origin == enforce::Origin::Mod &&
            (enforce::isReplicated(layer) || std::ranges::any_of(layer.declaration->methods, performs)))
            names.emplace(layer.name());
    }
    return {names.begin(), names.end()};
}

std::string scaffold(const ModSurvey& survey, const std::string& className, const ScriptPaths& paths)
{
    const enforce::Class* found = survey.program().findClass(className);
    if (!found || found->declaration->isEnum)
        throw Error(unknownName("class", className, classesToScaffold(survey.program())));
    if (const auto& errors = found->script->errors; !errors.empty())
        throw Error(fmt::format("{} cannot be read: {}: {}", className,
                                survey.scripts()->positionOf({found->script, errors[0].range.begin}),
                                errors[0].message));
    const std::vector<std::string> placed = survey.places().classesFor(*found);
    if (placed.empty())
        throw Error(fmt::format("{} is no entity, component, system or user action; scaffold the class that holds it",
                                className));
    const Scaffolder parts(survey, placed.front());
    return fmt::format(
        R"(name = "{}"
duration = 10
server = "dedicated"
{}
[script]
mods = {}
{}{}# stubs = ["stubs.c"]  # classes of your own, and modded ones, loaded last

[[client]]
name = "ada"

[[client]]
name = "cy"

[[client]]
name = "bo"
join = 6
{}{})",
        className.substr(0, 60), survey.usesFactions() ? "factions = " + writeValue(tomlList(factionKeys)) + '\n' : "",
        writeValue(tomlList(paths.mods)), paths.game.empty() ? "" : "game = " + writeValue(tomlList(paths.game)) + '\n',
        paths.defines.empty() ? "" : "define = " + writeValue(tomlList(paths.defines)) + '\n', parts.entities(),
        parts.actions());
}

} // namespace walkerscope::sim::survey
