#include "inspector/analysis/expression/Expression.h"

#include "inspector/analysis/expression/Typing.h"
#include "inspector/analysis/expression/Vocabulary.h"
#include "protocol/base/ErrorWithExcerpt.h"
#include "protocol/base/Text.h"
#include "protocol/base/Utf8.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope::analysis {

std::string ExpressionError::caretUnder(std::string_view text) const
{
    constexpr int reach = 60; // The characters shown on either side of the caret.
    std::string line;
    int character = 0;
    for (const char byte : text) {
        character += isUtf8Continuation(byte) ? 0 : 1;
        if (std::abs(character - m_position) <= reach)
            line += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
    return fmt::format("  {}\n  {}^\n", line, std::string(std::min(m_position - 1, reach), ' '));
}

void ExpressionError::rethrow(const std::string& where, std::string_view text) const
{
    throw ErrorWithExcerpt(fmt::format("{}, at {}", where, what()), caretUnder(text));
}

bool Expression::has(bool (*test)(Op)) const
{
    return test(op) || std::ranges::any_of(parts, [test](const Expression& part) { return part.has(test); });
}

void Expression::forEachPart(const std::function<void(const Expression&)>& visit) const
{
    visit(*this);
    for (const Expression& part : parts)
        part.forEachPart(visit);
}

bool Expression::dependsOnMachine() const
{
    if (op == Op::OnMachine || op == Op::OnOwner)
        return false;
    return op == Op::Field || isAboutEvents() || std::ranges::any_of(parts, &Expression::dependsOnMachine);
}

const FieldInfo* Expression::origin() const
{
    switch (op) {
    case Op::Field:
        if (entityField)
            return &*entityField;
        return machineField ? &*machineField : nullptr;
    case Op::OfEntity:
    case Op::OnMachine:
    case Op::OnOwner:
    case Op::Previous:
    case Op::Ago: return parts.front().origin();
    default: return nullptr;
    }
}

std::vector<FieldInfo> Expression::fields() const
{
    std::vector<FieldInfo> all;
    forEachPart([&all](const Expression& part) {
        const FieldInfo* field = nullptr;
        if (part.op == Op::Field)
            field = part.origin();
        else if (part.op == Op::OnOwner)
            field = &builtinFields()[fields::body::owner.id].info;
        if (field && std::ranges::count(all, field->id, &FieldInfo::id) == 0)
            all.push_back(*field);
    });
    return all;
}

std::vector<const Expression*> Expression::terms() const
{
    if (op == Op::Constant)
        return {};
    if (!isComparison() && op != Op::And && op != Op::Or && op != Op::Not)
        return {this};
    std::vector<const Expression*> all;
    for (const Expression& part : parts) {
        for (const Expression* term : part.terms()) {
            if (std::ranges::count(all, term->text, &Expression::text) == 0)
                all.push_back(term);
        }
    }
    return all;
}

void requireNumber(const Expression& expression)
{
    if (expression.type == Type::Vector)
        throw ExpressionError("this is a vector; take its length(), or one of its parts", 1);
    if (expression.type == Type::Text)
        throw ExpressionError("this is text, and a number is needed", 1);
}

void requireValid(const Expectation& expectation, const Recording* recording, const std::string& source)
{
    const FieldTable builtIn;
    for (const std::string& text : {expectation.condition, expectation.then}) {
        try {
            if (!text.empty() || text == expectation.condition)
                parseWith(text, {recording ? recording->fields() : builtIn, recording}, true);
        } catch (const ExpressionError& error) {
            error.rethrow(fmt::format("{}: in the condition of {}", source, inQuotes(expectation.name)), text);
        }
    }
}

std::pair<std::string, std::string> splitNamed(const std::string& given)
{
    const std::size_t separator = given.find_first_of("=<>!\"'");
    if (separator == std::string::npos || given[separator] != '=' || given[separator + 1] == '=' ||
        trimmed(given.substr(0, separator)).empty())
        return {given, given};
    return {std::string(trimmed(std::string_view(given).substr(0, separator))), given.substr(separator + 1)};
}

Completions completionsOf(std::string_view typed, const Recording& recording)
{
    const Vocabulary vocabulary(recording.fields(), &recording);
    if (std::ranges::count(typed, '"') % 2 == 1) {
        const std::size_t quote = typed.rfind('"');
        Completions inQuotation{quote + 1};
        if (trimmed(typed.substr(0, quote)).ends_with('('))
            inQuotation.words = vocabulary.eventKinds();
        return inQuotation;
    }
    const std::size_t start = typed.find_last_of(" \t<>=!()+*%&|,") + 1;
    std::string_view before = trimmed(typed.substr(0, start));
    Completions completions{start};
    if (before.ends_with(" on")) {
        completions.words = vocabulary.machineNames();
        completions.words.emplace_back("owner");
    } else if (before.ends_with(" of")) {
        completions.words = vocabulary.entityNames();
    } else {
        if (before.ends_with("==") || before.ends_with("!=")) {
            before = trimmed(before.substr(0, before.size() - 2));
            if (const FieldInfo* field = recording.fields().find(before.substr(before.find_last_of(" (") + 1)))
                completions.words = field->enumerants;
        }
        if (completions.words.empty()) {
            completions.words = vocabulary.valueNames(true);
            for (const Function& function : functions)
                completions.words.push_back(std::string(function.name) + '(');
        }
    }
    return completions;
}

} // namespace walkerscope::analysis
