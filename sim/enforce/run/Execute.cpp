// Statements.

#include "sim/enforce/run/Interpreter.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

void Interpreter::arrive(const Statement& statement)
{
    collect();
    frame().byte = statement.place.begin;
    if (m_tracer)
        m_tracer->onStatement(*this);
}

void Interpreter::declare(const Variable& variable)
{
    Local local{variable.name, {m_types.typeOf(variable, frame().scope).type, true}, {}, variable.value != nullptr};
    if (variable.has(modifiers::isStatic)) {
        const auto [entry, isNew] = m_statics.try_emplace(&variable);
        local.lasting = &entry->second;
        if (isNew)
            *local.lasting = firstValueOf(variable, local.use);
    } else {
        local.value = firstValueOf(variable, local.use);
    }
    m_locals.push_back(std::move(local));
}

Interpreter::Flow Interpreter::executeAll(List<Statement> statements)
{
    Flow flow = Flow::Next;
    for (auto statement = statements.begin(); statement != statements.end() && flow == Flow::Next; ++statement)
        flow = execute(**statement);
    return flow;
}

Interpreter::Flow Interpreter::execute(const Statement& statement)
{
    const Nesting nesting(*this);
    if (statement.kind != Statement::Block && statement.kind != Statement::Case)
        arrive(statement);
    const std::size_t inSight = m_locals.size();
    Flow flow = Flow::Next;
    switch (statement.kind) {
    case Statement::Block: flow = executeAll(statement.statements); break;
    case Statement::Evaluate:
        statement.expression->kind == Expression::Call ? evaluateCall(*statement.expression, false)
                                                       : evaluate(*statement.expression);
        break;
    case Statement::Declare:
        for (const Variable* variable : statement.variables)
            declare(*variable);
        return Flow::Next;
    case Statement::If:
        if (const std::size_t branch = decide(evaluate(*statement.expression)) ? 0 : 1;
            branch < statement.statements.size())
            flow = execute(*statement.statements[branch]);
        break;
    case Statement::For:
    case Statement::While: flow = loop(statement); break;
    case Statement::Foreach: flow = loopOverItems(statement); break;
    case Statement::Switch: flow = branchByCase(statement); break;
    case Statement::Case: break;
    case Statement::Return:
        m_result = statement.expression
                       ? evaluate(*statement.expression, frame().callable->result->kind == RunType::Float)
                       : ScriptValue();
        return Flow::Return;
    case Statement::Break: return Flow::Break;
    case Statement::Continue: return Flow::Continue;
    case Statement::Delete:
        if (const ScriptValue doomed = evaluate(*statement.expression);
            doomed.object() && !(doomed.object()->attachment && m_host.onDelete(*doomed.object())))
            destroy(*doomed.object());
        break;
    case Statement::Thread:
        fail(Fault::Limit, "thread is not simulated; call the function from a stub, or through the call queue");
    }
    m_locals.resize(inSight);
    return flow;
}

Interpreter::Flow Interpreter::loop(const Statement& statement)
{
    const bool counts = statement.kind == Statement::For;
    if (counts)
        executeAll(statement.statements[0]->statements);
    const std::size_t inSight = m_locals.size();
    while (!statement.expression || decide(evaluate(*statement.expression))) {
        const Flow flow = execute(*statement.statements.back());
        if (flow == Flow::Return || flow == Flow::Break)
            return flow == Flow::Return ? flow : Flow::Next;
        if (counts)
            execute(*statement.statements[1]);
        m_locals.resize(inSight);
        if (!counts || statement.statements[1]->statements.empty())
            arrive(statement);
        frame().byte = statement.place.begin;
    }
    return Flow::Next;
}

Interpreter::Flow Interpreter::loopOverItems(const Statement& statement)
{
    const ScriptValue list = evaluate(*statement.expression);
    if (list.unknown())
        needAnswer(list.unknown()->source);
    if (!list.object())
        failOfNull(*statement.expression, "items");
    if (!list.object()->unknownItems.empty())
        needAnswer(list.object()->unknownItems);
    const std::size_t inSight = m_locals.size();
    for (std::size_t i = 0; list.object() && i < list.object()->items.size(); ++i) {
        const ScriptValue key = list.object()->keys.empty() ? static_cast<std::int32_t>(i) : list.object()->keys[i];
        const ScriptValue item = list.object()->items[i];
        for (const Variable* variable : statement.variables) {
            const TypeUse use{m_types.typeOf(*variable, frame().scope).type, true};
            m_locals.push_back(
                {variable->name, use, convert(variable == statement.variables.back() ? item : key, use)});
        }
        const Flow flow = execute(*statement.statements[0]);
        if (flow == Flow::Return || flow == Flow::Break)
            return flow == Flow::Return ? flow : Flow::Next;
        m_locals.resize(inSight);
        arrive(statement);
    }
    return Flow::Next;
}

Interpreter::Flow Interpreter::branchByCase(const Statement& statement)
{
    const ScriptValue subject = evaluate(*statement.expression);
    const List<Statement> all = statement.statements;
    auto chosen = std::ranges::find_if(all, [&](const Statement* label) {
        return label->kind == Statement::Case && label->expression &&
               decide(operate("==", subject, evaluate(*label->expression), false));
    });
    if (chosen == all.end())
        chosen = std::ranges::find_if(
            all, [](const Statement* label) { return label->kind == Statement::Case && !label->expression; });
    // What an earlier case declares is in sight in the later ones.
    for (const Statement* skipped : List<Statement>(all.begin(), chosen)) {
        for (const Variable* variable : skipped->kind == Statement::Declare ? skipped->variables : List<Variable>()) {
            const RunType* type = m_types.typeOf(*variable, frame().scope).type;
            m_locals.push_back({variable->name, {type, true}, defaultOf(*type), false});
        }
    }
    const Flow flow = executeAll({chosen, all.end()});
    return flow == Flow::Break ? Flow::Next : flow;
}

} // namespace walkerscope::enforce
