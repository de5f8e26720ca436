#pragma once

#include "sim/enforce/flow/CallGraph.h"
#include "sim/enforce/flow/Walks.h"
#include "sim/enforce/lint/Lint.h"
#include "sim/enforce/names/Attributes.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

/// The program and the helpers that a rule uses, and the findings that it reports.
class Linter {
public:
    Linter(Types& types, const ServerSystems& serverSystems, LintResult& result);

    void run(const Rule& rule);

    const Program& program() const { return m_types.program(); }
    Types& types() { return m_types; }
    CallGraph& graph() { return m_graph; }
    const Bindings& bindingsOf(Method method) { return m_graph.bindingsOf(method); }

    /// Whether findings may lie in that code: it is the mod's, and its file parses.
    static bool isJudged(const Scope& scope) { return scope.origin == Origin::Mod && scope.script->errors.empty(); }
    /// The classes, routines and RPC calls in such code.
    const std::vector<const Class*>& classes() const { return m_classes; }
    const std::vector<const Routine*>& routines() const { return m_routines; }
    const std::vector<RpcCall>& rpcCalls() const { return m_rpcCalls; }
    /// Those routines whose file contains the text. Searching it is much faster than visiting every expression.
    std::vector<const Routine*> routinesInFilesWith(std::string_view text) const;

    void countJudged(std::size_t cases = 1) { *m_judged += cases; }
    void report(const Script& script, SourceRange range, std::string_view subject, std::string message,
                std::string help);
    /// Does nothing if the code is not judged, or if the running rule has already reported that expression.
    void report(const Occurrence& at, std::string_view subject, std::string message, std::string help);

private:
    Types& m_types;
    CallGraph m_graph;
    LintResult& m_result;
    const Rule* m_rule = nullptr;
    std::size_t* m_judged = nullptr; ///< The running rule's count in the result.
    std::unordered_set<const Expression*> m_reported;
    std::vector<const Class*> m_classes;
    std::vector<const Routine*> m_routines;
    std::vector<RpcCall> m_rpcCalls;
};

} // namespace walkerscope::enforce
