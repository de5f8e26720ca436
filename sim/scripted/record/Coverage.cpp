#include "sim/scripted/record/Coverage.h"

#include "sim/enforce/names/Attributes.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

using enforce::Expression;

namespace {

void addReplicationStatements(const enforce::Statement& statement, const enforce::Method& method,
                              const enforce::Class& top, std::vector<ReplicationStatement>& found)
{
    std::string what;
    if (statement.expression && statement.kind != enforce::Statement::Case) {
        forEachExpression(*statement.expression, [&](const Expression& part) {
            const Expression* changed = enforce::changedBy(part);
            if (enforce::isBump(part))
                what = "BumpMe";
            else if (part.calledName() == "Rpc" && !part.arguments().empty())
                what = fmt::format("sends {}", part.arguments()[0]->text);
            else if (changed && enforce::isOfThis(*changed) && enforce::isProperty(top.member(changed->text).variable))
                what = fmt::format("writes {}", changed->text);
        });
    }
    if (!what.empty())
        found.push_back({{method.owner->script, statement.range.begin}, what, method.function});
    for (const enforce::Statement* inner : statement.statements)
        addReplicationStatements(*inner, method, top, found);
}

} // namespace

std::vector<ReplicationStatement> replicationStatementsOf(const enforce::Class& layer, const enforce::Class& top)
{
    std::set<std::string_view> entries{"RplSave", "RplLoad", "OnRplSave", "OnRplLoad"};
    for (const enforce::Class* each = &top; each; each = each->parent) {
        for (const enforce::Variable* field : each->declaration->fields) {
            if (const Expression* callback = enforce::callbackOf(*field))
                entries.insert(callback->text);
        }
    }
    std::vector<ReplicationStatement> found;
    for (const enforce::Function* method : layer.declaration->methods) {
        if (!method->body)
            continue;
        // What an object writes as it is destroyed can reach no client.
        if (method->name.starts_with('~'))
            continue;
        if (entries.contains(method->name) || enforce::rpcAttributeOf({&layer, method}))
            found.push_back({{layer.script, method->range.begin}, std::string(method->name), method});
        addReplicationStatements(*method->body, {&layer, method}, top, found);
    }
    return found;
}

Coverage::Coverage(const ScriptedScenario& scenario, enforce::Types& types)
{
    if (scenario.isTrial)
        return;
    std::set<std::string_view> classes;
    for (const EntityTemplate& entity : scenario.entities)
        classes.insert(entity.classes.begin(), entity.classes.end());
    for (const std::string_view name : classes) {
        const enforce::Type& type = types.named(name);
        for (const enforce::Scope& scope : types.layoutOf(type).layers) {
            if (!scope.isUserCode())
                continue;
            for (const ReplicationStatement& statement : replicationStatementsOf(*scope.layer, *type.declared))
                m_statements[keyOf(statement.site)] = {statement};
        }
    }
}

Values Coverage::values(const ScriptedScenario& scenario) const
{
    std::set<std::tuple<std::string_view, std::uint32_t, const Statement*>> inOrder;
    for (const auto& [key, statement] : m_statements)
        inOrder.emplace(scenario.scripts->nameOf(*statement.site.script), statement.site.byte, &statement);
    std::string reached;
    std::string missed;
    std::string unused;
    for (const auto& [file, byte, statement] : inOrder)
        (statement->isReached ? reached : missed) += statement->text(*scenario.scripts) + '\n';
    for (const Answer& answer : scenario.answers)
        unused += m_usedAnswers.contains(answer.call) ? "" : answer.call + '\n';
    return Values()
        .add("count", std::ranges::count(reached, '\n'))
        .add("of", m_statements.size())
        .add("reached", reached)
        .add("missed", missed)
        .add("unused", unused);
}

} // namespace walkerscope::sim::scripted
