#include "sim/enforce/names/UnknownNames.h"

#include "protocol/base/Text.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

namespace {

bool isInWord(char character)
{
    return character == '_' || (character != '-' && isPlain(character));
}

/// Adds each word that follows the owner's name and a dot.
void addMembersIn(std::string_view text, std::string_view owner, std::unordered_set<std::string_view>& members)
{
    const std::string prefix = std::string(owner) + '.';
    for (std::size_t at = text.find(prefix); at != std::string_view::npos; at = text.find(prefix, at + 1)) {
        const std::string_view rest = text.substr(at + prefix.size());
        if (at == 0 || !isInWord(text[at - 1]))
            members.emplace(rest.begin(), std::ranges::find_if_not(rest, isInWord));
    }
}

void addWordsOf(std::string_view text, std::unordered_set<std::string_view>& words)
{
    for (const auto* begin = text.begin(); begin != text.end();) {
        const auto* end = std::find_if_not(begin, text.end(), isInWord);
        words.emplace(begin, end);
        begin = std::find_if(end, text.end(), isInWord);
    }
}

bool isRootClass(const Class& layer)
{
    return layer.name() == "Managed" || layer.name() == "Class";
}

} // namespace

std::string UndeclaredName::message() const
{
    switch (kind) {
    case Variable: return fmt::format("there is no variable, member or class {}", name);
    case Function: return fmt::format("there is no method or function {}", name);
    case Class: return fmt::format("there is no class {}", name);
    case Member: return fmt::format("{} has no member {}", owner->name(), name);
    case Method: return fmt::format("{} has no method {}", owner->name(), name);
    }
    return {};
}

bool UnknownNames::lacksDependency()
{
    if (!m_lacksDependency) {
        // With the whole game at hand, a missing base can only be a dependency's.
        const bool hasGame = m_program.findClass("Managed")->origin != Origin::Engine;
        m_lacksDependency = std::ranges::any_of(m_program.sources(),
                                                [](const Source& source) { return source.script->lacksDependency; }) ||
                            std::ranges::any_of(m_program.classes(), [hasGame](const Class& layer) {
                                return hasGame && layer.origin > Origin::Game && !layer.missingBase.empty();
                            });
    }
    return *m_lacksDependency;
}

bool UnknownNames::knowsAllGlobals()
{
    // Only the game's complete scripts declare the root class.
    return m_program.findClass("Managed")->origin != Origin::Engine && !lacksDependency();
}

bool UnknownNames::knowsAllMembersOf(const Class& owner)
{
    // The game's own scripts use values that the declarations of its enums leave out, such as those of other platforms.
    if (m_program.findClass("Managed")->origin == Origin::Mod && owner.declaration->isEnum)
        return false;
    for (const Class* layer = &owner; layer; layer = layer->parent) {
        const bool isOpen = layer->origin == Origin::Engine || (layer->origin == Origin::Game && !knowsAllGlobals()) ||
                            (layer->origin == Origin::Dependency && lacksDependency());
        if (!layer->missingBase.empty() || !layer->script->errors.empty() || (isOpen && !isRootClass(*layer)))
            return false;
    }
    return true;
}

bool UnknownNames::isInUnreadCode(std::string_view name)
{
    if (m_unreadWords)
        return m_unreadWords->contains(name);
    std::unordered_set<std::string_view>& words = m_unreadWords.emplace();
    for (const Source& source : m_program.sources()) {
        words.insert(source.script->skippedWords.begin(), source.script->skippedWords.end());
        if (!source.script->errors.empty())
            addWordsOf(source.script->source, words);
    }
    for (const Class& layer : m_program.classes()) {
        if (layer.origin == Origin::Engine || m_program.findClass(layer.name())->isA(layer))
            continue;
        std::ranges::transform(layer.sortedFields, std::inserter(words, words.end()), &Variable::name);
        std::ranges::transform(layer.sortedMethods, std::inserter(words, words.end()), &Function::name);
    }
    return words.contains(name);
}

bool UnknownNames::isUsedByGame(std::string_view owner, std::string_view member)
{
    const auto [members, isNew] = m_membersUsedByGame.try_emplace(owner);
    for (const Source& source : isNew ? std::span(m_program.sources()) : std::span<const Source>()) {
        if (source.origin == Origin::Game)
            addMembersIn(source.script->source, owner, members->second);
    }
    return members->second.contains(member);
}

std::string UnknownNames::nearestTo(const UndeclaredName& undeclared) const
{
    using Name = UndeclaredName;
    const std::string typed = asciiLower(undeclared.name);
    // Beyond that, a suggestion would be another name and not another spelling.
    constexpr std::size_t longest = 100;
    std::size_t fewestEdits = typed.size() > longest ? 0 : typed.size() / 3 + 2;
    std::string_view nearest;
    const auto consider = [&](std::string_view candidate) {
        if (std::max(candidate.size(), typed.size()) - std::min(candidate.size(), typed.size()) >= fewestEdits)
            return;
        if (const std::size_t edits = editDistance(typed, asciiLower(candidate)); edits < fewestEdits)
            std::tie(fewestEdits, nearest) = std::pair(edits, candidate);
    };
    const bool isCalled = undeclared.kind == Name::Function || undeclared.kind == Name::Method;
    std::ranges::for_each(undeclared.locals, consider);
    for (const Class* layer = undeclared.kind == Name::Class ? nullptr : undeclared.owner; layer;
         layer = layer->parent) {
        if (!isCalled)
            std::ranges::for_each(layer->sortedFields, consider, &Variable::name);
        std::ranges::for_each(layer->sortedMethods, consider, &Function::name);
    }
    if (undeclared.kind == Name::Member || undeclared.kind == Name::Method)
        return std::string(nearest);
    for (const Source& source : m_program.sources()) {
        if (isCalled)
            std::ranges::for_each(source.script->functions, consider, &Function::name);
        else
            std::ranges::for_each(source.script->classes, consider, &ClassDeclaration::name);
    }
    return std::string(nearest);
}

} // namespace walkerscope::enforce
