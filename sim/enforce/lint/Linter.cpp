#include "sim/enforce/lint/Linter.h"

#include <algorithm>

namespace walkerscope::enforce {

Linter::Linter(Types& types, LintResult& result) : m_types(types), m_program(types.program()), m_result(result)
{
    const Program& program = m_program;
    const auto isLinted = [](const Class& layer) {
        return layer.origin == Origin::Mod && layer.script->errors.empty();
    };
    for (const Class& layer : program.classes()) {
        if (!isLinted(layer) || layer.declaration->isEnum)
            continue;
        m_classes.push_back(&layer);
        for (const Function* function : layer.declaration->methods) {
            if (function->body) {
                m_methods.push_back({&layer, function});
                m_mentions[function->name];
            }
        }
    }
    for (const Class& layer : program.classes()) {
        for (const Function* function :
             layer.origin >= Origin::Dependency ? layer.declaration->methods : List<Function>())
            index({&layer, function}, isLinted(layer));
    }
    for (const auto& [script, origin] : program.sources()) {
        for (const Function* function :
             origin >= Origin::Dependency ? List<Function>(script->functions) : List<Function>())
            index({nullptr, function}, false);
    }
}

void Linter::index(Method method, bool isLinted)
{
    if (!method.function->body)
        return;
    const Expression* call = nullptr;
    forEachExpression(*method.function->body, [&](const Expression& expression) {
        if (expression.kind == Expression::Call)
            call = &expression;
        // A call is visited right before what it calls.
        if (expression.kind == Expression::Name || expression.kind == Expression::Member) {
            if (std::vector<Use>* mentions = m_mentions.find(expression.text))
                mentions->push_back({method, &expression, call && &call->callee() == &expression ? call : nullptr});
        }
        if (!isLinted || expression.calledName() != "Rpc" || expression.arguments().empty())
            return;
        const Bindings& names = bindingsOf(method);
        const auto isOwn = [](const Method& rpc) { return !rpc.function->has(modifiers::isNative); };
        if (std::ranges::none_of(names.methodsOf(expression.callee()), isOwn))
            m_rpcCalls.push_back(
                {method, &expression, names.classOf(expression.callee()), names.methodsOf(*expression.arguments()[0])});
    });
}

std::vector<Method> Linter::methodsInFilesWith(std::string_view text) const
{
    std::vector<Method> found;
    const Script* searched = nullptr;
    bool hasText = false;
    for (const Method& method : m_methods) {
        if (std::exchange(searched, method.owner->script) != method.owner->script)
            hasText = searched->source.find(text) != std::string::npos;
        if (hasText)
            found.push_back(method);
    }
    return found;
}

void Linter::run(const Rule& rule)
{
    m_rule = &rule;
    m_judged = &m_result.judged[rule.name];
    rule.run(*this);
}

void Linter::report(const Script& script, SourceRange range, std::string_view subject, std::string message,
                    std::string help)
{
    m_result.findings.push_back({m_rule, &script, range, std::string(subject), std::move(message), std::move(help)});
}

const Bindings& Linter::bindingsOf(Method method)
{
    if (const auto known = m_bodies.find(method.function); known != m_bodies.end())
        return known->second;
    const Source* source = method.owner ? nullptr : &m_program.sourceOf(*method.function);
    const Scope scope = source ? Scope{source->script.get(), source->origin} : m_types.scopeOf(*method.owner);
    return m_bodies.try_emplace(method.function, m_types, scope, *method.function).first->second;
}

const std::vector<Use>& Linter::usesOf(Method method)
{
    const auto [uses, isNew] = m_uses.try_emplace(method.function);
    const std::vector<Use>* mentions = m_mentions.find(method.function->name);
    if (!isNew || !method.owner || !mentions)
        return uses->second;
    std::ranges::copy_if(*mentions, std::back_inserter(uses->second), [&](const Use& use) {
        const bool isOwn = isOfThis(*use.reference);
        if (use.within == method || (isOwn && (!use.within.owner || !use.within.owner->isRelatedTo(*method.owner))))
            return false;
        const Class* object = bindingsOf(use.within).classOf(*use.reference);
        return object ? object->isRelatedTo(*method.owner) : !isOwn;
    });
    return uses->second;
}

Side Linter::sideOf(Method within, const Expression& expression)
{
    const Side guarded = m_guards.try_emplace(within.function, *within.function).first->second.sideOf(expression);
    return guarded != Side::Any ? guarded : sideOf(within);
}

Side Linter::sideOf(Method method)
{
    if (const auto known = m_sides.find(method.function); known != m_sides.end())
        return known->second;
    // In a cycle of calls, the side is decided by the calls from outside the cycle.
    m_sides[method.function] = Side::Nowhere;
    Side side = declaredSideOf(method);
    if (side == Side::Any && m_callerDepth < deepestCallers && !method.function->has(modifiers::isOverride) &&
        !usesOf(method).empty()) {
        ++m_callerDepth;
        side = Side::Nowhere;
        for (const Use& use : usesOf(method))
            side = side == Side::Any ? side : either(side, sideOf(use.within, *use.reference));
        --m_callerDepth;
    }
    return m_sides[method.function] = side == Side::Nowhere && m_callerDepth == 0 ? Side::Any : side;
}

} // namespace walkerscope::enforce
