#include "sim/scripted/machine/MissingSetup.h"

#include "sim/enforce/names/Attributes.h"

#include <fmt/ranges.h>

#include <ranges>

namespace walkerscope::sim::scripted {
namespace {

/// One of the user's methods, and the names that its body uses.
struct MethodUses {
    const enforce::Callable* method;
    bool setsMember = false;
    bool runsOnlyOnClients = false;
    const SourceFacts::Names* names = nullptr;
};

std::vector<MethodUses> methodsInScenario(Run& run, const enforce::Field& member)
{
    std::set<const enforce::Type*> types{member.scope.type};
    for (const EntityTemplate& entity : run.scenario.entities) {
        for (const std::string& name : entity.classes)
            types.insert(&run.types().named(name));
    }
    std::vector<MethodUses> all;
    for (const enforce::Type* type : types) {
        const enforce::Layout& layout = run.types().layoutOf(*type);
        std::set<std::string_view> clientEntries{"RplLoad", "OnRplLoad"};
        for (const enforce::Field* field : run.types().fieldsOf(*type)) {
            if (const enforce::Expression* callback = enforce::callbackOf(*field->variable))
                clientEntries.insert(callback->text);
        }
        std::set<std::string_view> names;
        for (const enforce::Scope& scope : layout.layers)
            std::ranges::transform(scope.layer->declaration->methods, std::inserter(names, names.end()),
                                   &enforce::Function::name);
        for (const std::string_view name : names) {
            for (const enforce::Callable* method : run.types().methodsOf(*type, name)) {
                if (!method->scope.isUserCode() || !method->function->body)
                    continue;
                const SourceFacts::Names& inBody = run.facts->namesIn(*method->function);
                all.push_back(
                    {method, inBody.assigned.contains(member.variable->name), clientEntries.contains(name), &inBody});
            }
        }
    }
    return all;
}

bool mayRunByItself(const Run& run, const MethodUses& uses)
{
    const enforce::Function& function = *uses.method->function;
    return run.entered.contains(&function) || uses.runsOnlyOnClients || function.has(enforce::modifiers::isOverride) ||
           std::ranges::any_of(run.scenario.actions, [&](const Action& action) {
               return action.method.substr(action.method.find('.') + 1) == function.name;
           });
}

} // namespace

std::string missingSetup(Run& run, const enforce::Fault& fault, bool isServer)
{
    const enforce::Field* member = fault.nullMember;
    if (!member || !member->scope.isUserCode() || enforce::isProperty(member->variable))
        return {};
    if (!run.unexplainedNulls.emplace(member, isServer).second)
        return {};
    std::vector<MethodUses> others = methodsInScenario(run, *member);
    std::erase_if(others, [isServer](const MethodUses& uses) { return isServer && uses.runsOnlyOnClients; });
    // Collect the methods that set the member, and then their callers.
    std::vector<MethodUses> ways;
    std::ranges::copy_if(others, std::back_inserter(ways), &MethodUses::setsMember);
    std::erase_if(others, std::mem_fn(&MethodUses::setsMember));
    std::map<std::pair<std::size_t, std::string_view>, std::string> setters;
    const std::size_t setterCount = ways.size();
    for (std::size_t i = 0; i < ways.size(); ++i) {
        const enforce::Callable& method = *ways[i].method;
        if (mayRunByItself(run, ways[i]))
            return {};
        if (i < setterCount)
            setters[{method.parameters.size(), method.name}] =
                fmt::format("{} ({})", method.name, run.scripts().positionOf(method.site()));
        const auto isCaller = [&](const MethodUses& uses) { return uses.names->used.contains(method.function->name); };
        std::ranges::copy_if(others, std::back_inserter(ways), isCaller);
        std::erase_if(others, isCaller);
    }
    if (setters.empty())
        return {};
    run.unexplainedNulls.erase({member, isServer});
    const enforce::Container container = run.types().layoutOf(*member->use.type).container;
    const bool isList = container == enforce::Container::Array || container == enforce::Container::Set;
    return fmt::format("cannot go on without {0}.{1}, since nothing here calls {2}. Add set = {{ {1} = {3} }}, or a "
                       "stub that makes that call.",
                       member->scope.layer->name(), member->variable->name,
                       fmt::join(setters | std::views::values | std::views::take(3), " or "), isList ? "[]" : "{}");
}

} // namespace walkerscope::sim::scripted
