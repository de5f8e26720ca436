#include "sim/scripted/record/RanStatements.h"

#include "protocol/model/Limits.h"
#include "sim/enforce/names/Bindings.h"
#include "sim/engine/Random.h"

namespace walkerscope::sim::scripted {
namespace {

using StatementRole = ScriptNotes::Statement::Role;

constexpr std::size_t mostNamesOfStatement = 32;

std::uint32_t hashWithoutBlanks(std::string_view text)
{
    std::string packed(text);
    std::erase_if(packed, [](char character) { return static_cast<unsigned char>(character) <= ' '; });
    return static_cast<std::uint32_t>(Random(0, packed).next());
}

bool isCondition(const enforce::Statement& statement)
{
    return statement.isLoop() || statement.kind == enforce::Statement::If ||
           statement.kind == enforce::Statement::Switch;
}

} // namespace

struct RanStatements::Method {
    const enforce::Script& script;
    const std::string& file;
    std::string name;
    std::set<std::string_view> locals{};
};

void RanStatements::add(const enforce::Statement& statement, Method& method,
                        std::vector<ScriptNotes::Statement>& list) const
{
    std::vector<const enforce::Expression*> expressions;
    for (const enforce::Variable* variable : statement.variables) {
        method.locals.insert(variable->name);
        if (variable->value)
            expressions.push_back(variable->value);
    }
    if (statement.expression && statement.kind != enforce::Statement::Case)
        expressions.push_back(statement.expression);

    if (!expressions.empty() && m_reached.contains(addressOf({&method.script, statement.range.begin})) &&
        list.size() < walkerscope::limits::listLength) {
        const enforce::SourceRange range{statement.range.begin, expressions.back()->range.end};
        const auto failure = m_failed.lower_bound(addressOf({&method.script, range.begin}));
        ScriptNotes::Statement ran{method.file,
                                   method.script.lineOf(range.begin),
                                   method.name,
                                   StatementRole::Local,
                                   failure != m_failed.end() && *failure < addressOf({&method.script, range.end}),
                                   hashWithoutBlanks(method.script.textOf(range))};
        const bool prints = expressions.front()->calledName().starts_with("Print");
        const auto note = [&](const enforce::Expression& part) {
            const enforce::Expression* changed = enforce::changedBy(part);
            const bool writesMember =
                changed && (changed->kind != enforce::Expression::Name || !method.locals.contains(changed->text));
            if (!prints && (writesMember || part.kind == enforce::Expression::Call))
                ran.role = StatementRole::Effect;
            if ((part.kind == enforce::Expression::Name || part.kind == enforce::Expression::Member) &&
                ran.nameHashes.size() < mostNamesOfStatement)
                ran.nameHashes.push_back(hashWithoutBlanks(part.text));
        };
        for (const enforce::Expression* expression : expressions)
            forEachExpression(*expression, note);
        if (isCondition(statement))
            ran.role = StatementRole::Condition;
        list.push_back(std::move(ran));
    }
    for (const enforce::Statement* inner : statement.statements)
        add(*inner, method, list);
}

std::vector<ScriptNotes::Statement> RanStatements::list(const Scripts& scripts) const
{
    std::vector<ScriptNotes::Statement> list;
    for (const auto& [script, origin] : scripts.program().sources()) {
        if (origin != enforce::Origin::Mod)
            continue;
        const auto addMethod = [&, &script = *script](const enforce::Function& function, const std::string& prefix) {
            Method method{script, scripts.nameOf(script), prefix + std::string(function.name)};
            for (const enforce::Variable* parameter : function.parameters) {
                if (!parameter->has(enforce::modifiers::isOut))
                    method.locals.insert(parameter->name);
            }
            if (function.body)
                add(*function.body, method, list);
        };
        for (const enforce::ClassDeclaration* declared : script->classes) {
            for (const enforce::Function* function : declared->methods)
                addMethod(*function, std::string(declared->name) + '.');
        }
        for (const enforce::Function* function : script->functions)
            addMethod(*function, {});
    }
    return list;
}

} // namespace walkerscope::sim::scripted
