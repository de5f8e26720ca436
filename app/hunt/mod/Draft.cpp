#include "app/hunt/mod/Draft.h"

#include "sim/survey/Inputs.h"

namespace walkerscope::hunting {
namespace {

using sim::survey::ModSurvey;
using sim::survey::Place;
using sim::survey::Start;
using sim::survey::World;

/// In seconds. Most mods have set themselves up within the first.
struct Timeline {
    double firstJoin = 0;
    double firstStep = 1.5;
    double betweenSteps = 0.5;
    double untilJoin = 1;
    double afterJoin = 1;

    explicit Timeline(const Draft& draft)
    {
        firstJoin = draft.startsLate ? 6 : 0;
        firstStep += firstJoin;
        untilJoin = draft.isLong ? 12 : untilJoin;
        afterJoin += draft.joinsSlowly ? 2 : 0;
    }

    double stepAt(std::size_t index) const { return firstStep + betweenSteps * static_cast<double>(index); }
};

template <typename Value>
void append(toml::table& table, std::string_view key, Value&& value)
{
    table.emplace<toml::array>(key).first->second.as_array()->push_back(std::forward<Value>(value));
}

bool sendsToServer(const Start& start)
{
    return std::ranges::any_of(start.code, [](const enforce::Routine* routine) {
        return std::ranges::count(routine->rpcs, "Server", &enforce::RpcCall::receiver) > 0;
    });
}

toml::table actionOf(const World& world, const Draft::Step& step, double time)
{
    toml::table action = world.actionOf(*step.start, step.choices, time);
    if (step.isOnOther && action["entity"] == "ada.character")
        action.insert_or_assign("entity", "bo.character");
    return action;
}

void addEntity(ScenarioToml& tables, const ModSurvey& survey, const Draft& draft, const World& world,
               const World::Entity& entity, std::span<const Comparison> comparisons)
{
    auto [list, table] = World::tableOf(entity);
    for (const Draft::Setting& setting : draft.settings) {
        const ModSurvey::MemberValues& values = *survey.valuesOf(*setting.member);
        if (world.entityWith(values.className) == &entity)
            table.emplace<toml::table>("set").first->second.as_table()->insert(
                values.className + '.' + std::string(setting.member->name), values.values[setting.choice]);
    }
    for (const Comparison& comparison : comparisons) {
        if (entity.has(comparison.className) || (comparison.className.empty() && entity.host == Place::GameMode))
            append(table, comparison.key, comparison.entry);
    }
    const auto asksAsOwner = [&](const Draft::Step& step) {
        return step.start->how != Start::CallOnServer && entity.has(step.start->className) &&
               sendsToServer(*step.start);
    };
    if (entity.host == Place::Entity && survey.givesEntities() && std::ranges::any_of(draft.steps, asksAsOwner))
        table.insert("owner", "ada");
    if (entity.has(draft.withoutReplication))
        append(*tables.emplace<toml::table>("engine").first->second.as_table(), "absent",
               "replicated " + table[table.contains("layer") ? "layer" : "prefab"].value_or(std::string()));
    append(tables, list, std::move(table));
}

ScenarioToml tablesOf(const ModSurvey& survey, const Draft& draft, std::span<const Comparison> comparisons,
                      std::span<const char* const> earlyClients)
{
    const Timeline times(draft);
    const double lastJoin = times.stepAt(std::max<std::size_t>(draft.steps.size(), 1) - 1) + times.untilJoin;
    ScenarioToml tables{{"duration", lastJoin + times.afterJoin}};
    tables.insert("seed", draft.seed);
    toml::table script{{"mods", toml::array{"mod"}}};
    for (const std::string& name : survey.scripts()->defines)
        append(script, "define", name);
    for (const std::string& method : draft.failingMethods)
        append(script, "may_fail", method);
    tables.insert("script", std::move(script));
    if (draft.callsBackPerValue)
        tables.insert("engine", toml::table{{"callback_order", "per-value"}});
    for (const char* name : earlyClients)
        append(tables, "client",
               draft.startsLate ? toml::table{{"name", name}, {"join", times.firstJoin}} : toml::table{{"name", name}});
    toml::table joiner{{"name", "dee"}, {"join", lastJoin}};
    if (draft.joinsSlowly)
        joiner.insert("latency_ms", 1000);
    append(tables, "client", std::move(joiner));

    const World world = worldOf(survey, draft);
    for (const World::Entity& entity : world.entities())
        addEntity(tables, survey, draft, world, entity, comparisons);
    // Code for administrators and game masters is open to everyone.
    toml::table player{{"roles", toml::array{"ADMINISTRATOR", "GAME_MASTER"}}};
    if (survey.usesFactions()) {
        player.insert("faction", sim::survey::factionKeys[0]);
        tables.insert("factions", toml::array{sim::survey::factionKeys[0], sim::survey::factionKeys[1]});
    }
    append(tables, "player", std::move(player));

    for (const sim::scripted::DrawnAnswer& answer : draft.answers) {
        toml::table table = answer.table();
        table.erase("one_of");
        append(tables, "answer", std::move(table));
    }
    for (const enforce::Routine* routine : draft.skipped)
        append(tables, "answer", toml::table{{"call", routine->fullName()}});
    for (std::size_t i = 0; i < draft.steps.size(); ++i)
        append(tables, "action", actionOf(world, draft.steps[i], times.stepAt(i)));
    return tables;
}

} // namespace

void Draft::need(const std::string& className)
{
    if (std::ranges::count(classes, className) == 0)
        classes.push_back(className);
}

void Draft::prepend(Step step)
{
    for (const std::string& name : step.start->classes)
        need(name);
    steps.insert(steps.begin(), std::move(step));
}

World worldOf(const ModSurvey& survey, const Draft& draft)
{
    return {survey.places(), draft.classes, draft.hasManagers};
}

ScenarioToml trialTablesOf(const ModSurvey& survey, const Draft& draft)
{
    std::vector<Comparison> derived;
    for (const std::string& name : draft.classes) {
        for (const enforce::Variable* member : survey.derivedMembersOf(*survey.program().findClass(name)))
            derived.push_back({name, "same", name + '.' + std::string(member->name)});
    }
    return tablesOf(survey, draft, derived, std::array{"ada", "bo", "cy"});
}

ScenarioToml caseTablesOf(const ModSurvey& survey, const Draft& draft, const std::optional<Comparison>& comparison)
{
    // A client's own entities are not compared on it, so those need a second bystander.
    const bool isOfPlayer = comparison && survey.places().of(comparison->className) &&
                            survey.places().of(comparison->className)->host == Place::Character;
    const std::array clients{"ada", "bo", "cy"};
    return tablesOf(survey, draft, comparison ? std::span(&*comparison, 1) : std::span<const Comparison>(),
                    std::span(clients).first(isOfPlayer ? 3 : 2));
}

} // namespace walkerscope::hunting
