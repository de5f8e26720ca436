#include "app/window/source/ScriptLines.h"

#include <algorithm>
#include <ranges>

namespace walkerscope::ui {
namespace {

/// Whether the statement only holds or labels others, and so never runs itself.
bool isOnlyStructure(const enforce::Statement& statement)
{
    return statement.kind == enforce::Statement::Block || statement.kind == enforce::Statement::Case;
}

std::vector<const enforce::Function*> functionsWithCode(const enforce::Script& script)
{
    std::vector<const enforce::Function*> functions = script.functions;
    for (const enforce::ClassDeclaration* declared : script.classes)
        functions.insert(functions.end(), declared->methods.begin(), declared->methods.end());
    std::erase_if(functions, [](const enforce::Function* function) {
        return !function->body || function->body->statements.empty();
    });
    return functions;
}

/// Adds all lines of each statement that never began, including those of the statements inside it.
void addUnrunLines(const enforce::Script& script, const enforce::Statement& statement, const std::set<int>& ran,
                   std::set<int>& lines)
{
    const int first = script.lineOf(statement.range.begin);
    if (isOnlyStructure(statement) || ran.contains(first)) {
        for (const enforce::Statement* inner : statement.statements)
            addUnrunLines(script, *inner, ran, lines);
        return;
    }
    for (int line = first; line <= script.lineOf(statement.range.end - 1); ++line)
        lines.insert(line);
}

void addStatementLines(const enforce::Script& script, const enforce::Statement& statement, std::set<int>& lines)
{
    if (!isOnlyStructure(statement))
        lines.insert(script.lineOf(statement.range.begin));
    for (const enforce::Statement* inner : statement.statements)
        addStatementLines(script, *inner, lines);
}

} // namespace

std::set<int> unrunLinesOf(const enforce::Script& script, const std::set<int>& ran)
{
    std::set<int> lines;
    for (const enforce::Function* function : functionsWithCode(script)) {
        const int first = script.lineOf(function->range.begin);
        const int last = script.lineOf(function->body->range.end - 1);
        if (ran.lower_bound(first) != ran.upper_bound(last))
            addUnrunLines(script, *function->body, ran, lines);
        else
            std::ranges::copy(std::views::iota(first, last + 1), std::inserter(lines, lines.end()));
    }
    return lines;
}

std::optional<int> statementLineFrom(const enforce::Script& script, int line)
{
    std::set<int> lines;
    for (const enforce::Function* function : functionsWithCode(script)) {
        if (script.lineOf(function->range.begin) <= line && line <= script.lineOf(function->body->range.end - 1))
            addStatementLines(script, *function->body, lines);
    }
    const auto next = lines.lower_bound(line);
    return next == lines.end() ? std::nullopt : std::optional(*next);
}

} // namespace walkerscope::ui
