#include "sim/enforce/lint/Linter.h"

#include <algorithm>

namespace walkerscope::enforce {

Linter::Linter(Types& types, const ServerSystems& serverSystems, LintResult& result)
    : m_types(types), m_graph(types, serverSystems), m_result(result)
{
    for (const Class& layer : program().classes()) {
        if (isJudged({layer.script, layer.origin}) && !layer.declaration->isEnum)
            m_classes.push_back(&layer);
    }
    for (const Routine& routine : m_graph.routines()) {
        if (!isJudged(routine.scope))
            continue;
        m_routines.push_back(&routine);
        std::ranges::copy(routine.rpcs, std::back_inserter(m_rpcCalls));
    }
}

std::vector<const Routine*> Linter::routinesInFilesWith(std::string_view text) const
{
    std::vector<const Routine*> found;
    const Script* searched = nullptr;
    bool hasText = false;
    for (const Routine* routine : m_routines) {
        if (std::exchange(searched, routine->scope.script) != routine->scope.script)
            hasText = searched->source.find(text) != std::string::npos;
        if (hasText)
            found.push_back(routine);
    }
    return found;
}

void Linter::run(const Rule& rule)
{
    m_rule = &rule;
    m_judged = &m_result.judged[rule.name];
    m_reported.clear();
    rule.run(*this);
}

void Linter::report(const Script& script, SourceRange range, std::string_view subject, std::string message,
                    std::string help)
{
    m_result.findings.push_back({m_rule, &script, range, std::string(subject), std::move(message), std::move(help)});
}

void Linter::report(const Occurrence& at, std::string_view subject, std::string message, std::string help)
{
    if (isJudged(at.within->scope) && m_reported.insert(at.expression).second)
        report(*at.within->scope.script, at.expression->range, subject, std::move(message), std::move(help));
}

} // namespace walkerscope::enforce
