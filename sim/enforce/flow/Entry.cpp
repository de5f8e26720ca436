#include "sim/enforce/flow/Entry.h"

#include "sim/enforce/names/Attributes.h"

#include <algorithm>

namespace walkerscope::enforce {

namespace {

struct NamedEvent {
    std::string_view name;
    Entry entry;
};

/// The game's events that are more than a GameEvent on any machine.
constexpr NamedEvent namedEvents[] = {
    {"RplSave", {Entry::Save, Side::Server}},
    {"OnRplSave", {Entry::Save, Side::Server}},
    {"RplLoad", {Entry::Load, Side::Client}},
    {"OnRplLoad", {Entry::Load, Side::Client}},
    {"OnPostInit", {Entry::SetUp}},
    {"EOnInit", {Entry::SetUp}},
    {"OnInit", {Entry::SetUp}},
    {"_WB_OnInit", {Entry::SetUp}},
    {"OnWorldPostProcess", {Entry::SetUp}},
    {"OnGameStart", {Entry::SetUp}},
    {"OnStarted", {Entry::SetUp}},
    {"OnDelete", {Entry::TearDown}},
    {"OnCleanup", {Entry::TearDown}},
    {"EOnFrame", {Entry::Frame}},
    {"EOnPostFrame", {Entry::Frame}},
    {"EOnFixedFrame", {Entry::Frame}},
    {"EOnPostFixedFrame", {Entry::Frame}},
    {"EOnSimulate", {Entry::Frame}},
    {"EOnPostSimulate", {Entry::Frame}},
    {"OnFrame", {Entry::Frame}},
    {"OnUpdate", {Entry::Frame}},
    {"OnUpdatePoint", {Entry::Frame}},
    {"OnPlayerConnected", {Entry::Join, Side::Server}},
    {"OnPlayerAuditSuccess", {Entry::Join, Side::Server}},
    {"OnPlayerAuditRevived", {Entry::Join, Side::Server}},
    {"OnPlayerRegistered", {Entry::Join}},
    {"OnPlayerAuditFail", {Entry::GameEvent, Side::Server}},
    {"OnPlayerAuditTimeouted", {Entry::GameEvent, Side::Server}},
    {"CanBeShownScript", {Entry::ActionQuery, Side::Client}},
    {"GetActionNameScript", {Entry::ActionQuery, Side::Client}},
    {"GetActionDescriptionScript", {Entry::ActionQuery, Side::Client}},
    {"CanBePerformedScript", {Entry::ActionQuery}},
};

bool isKnownInterface(const Class& layer)
{
    constexpr std::string_view roots[] = {"MenuBase",        "ScriptedWidgetEventHandler", "ScriptedWidgetComponent",
                                          "BaseInfoDisplay", "SCR_MapUIBaseComponent",     "SCR_MapModuleBase"};
    return std::ranges::any_of(roots, [&](std::string_view root) { return layer.isA(root); });
}

/// Without the game's scripts, only the name of the missing base tells.
bool isNamedLikeInterface(const Class& layer)
{
    constexpr std::string_view endings[] = {
        "MenuBase", "MenuRootBase", "MenuUI",      "WidgetComponent",     "ButtonComponent",    "DialogUI",
        "DialogUi", "Dialog",       "InfoDisplay", "InfoDisplayExtended", "ButtonBaseComponent"};
    return !layer.missingBase.empty() &&
           std::ranges::any_of(endings, [&](std::string_view ending) { return layer.missingBase.ends_with(ending); });
}

/// What a method like `bool CanBroadcastScript() { return false; }` gives in this class; nullopt if that is not known.
std::optional<bool> constantResultOf(const Class& action, std::string_view name, bool byDefault)
{
    const std::vector<Method> methods = action.methods(name);
    if (methods.empty() || methods.front().owner->origin == Origin::Engine) {
        // The game's usual base for actions overrides none of these.
        const bool lacksBase = action.inherits([](const Class& layer) {
            return !layer.missingBase.empty() && layer.missingBase != "SCR_ScriptedUserAction";
        });
        return lacksBase ? std::nullopt : std::optional(byDefault);
    }
    const Statement* body = methods.front().function->body;
    const Statement* only = body && body->statements.size() == 1 ? body->statements.front() : nullptr;
    if (!only || only->kind != Statement::Return || !only->expression || only->expression->kind != Expression::Bool)
        return std::nullopt;
    return !only->expression->isFalse();
}

Entry entryOfAction(const Class& action)
{
    const std::optional<bool> isLocal = constantResultOf(action, "HasLocalEffectOnlyScript", false);
    const std::optional<bool> isBroadcast = constantResultOf(action, "CanBroadcastScript", true);
    if (isLocal == true)
        return {Entry::UserAction, Side::Owner};
    if (!isLocal || !isBroadcast)
        return {Entry::UserAction, Side::Any, true};
    return {Entry::UserAction, *isBroadcast ? Side::Any : Side::Server};
}

/// A subclass that inherits the method may run it on other machines.
Entry entryOfActionAndSubclasses(const Class& action, const Function& perform)
{
    Entry entry = entryOfAction(action);
    action.hasSubclass([&](const Class& subclass) {
        if (subclass.methods(perform.name).front().function == &perform) {
            const Entry other = entryOfAction(subclass);
            entry = {Entry::UserAction, either(entry.side, other.side), entry.isGuess || other.isGuess};
        }
        return false;
    });
    return entry;
}

bool isPropertyCallback(Method method)
{
    const auto namesIt = [&](const Class& layer) {
        return std::ranges::any_of(layer.declaration->fields, [&](const Variable* field) {
            return !field->attributes.empty() && callbackOf(*field) &&
                   callbackOf(*field)->text == method.function->name;
        });
    };
    return method.owner->inherits(namesIt);
}

/// Whether the method overrides one that the game or the engine declares, or one that may be in a missing base.
bool overridesTheGame(Method method)
{
    if (!method.function->has(modifiers::isOverride))
        return false;
    const Method first = method.owner->methods(method.function->name).back();
    // A method without a body is the engine's event in a native class, and is only abstract in a scripted one.
    const auto isNative = [](const Function* function) { return function->has(modifiers::isNative); };
    return first.owner->origin <= Origin::Game ||
           (!first.function->body && std::ranges::any_of(first.owner->declaration->methods, isNative)) ||
           first.function->has(modifiers::isOverride);
}

/// The game's own scripts end a name with _S if only the server calls the method.
bool isNamedForServer(Method method)
{
    return method.function->name.ends_with("_S");
}

Side sideOfReceiver(std::string_view receiver)
{
    if (receiver == "Server")
        return Side::Server;
    return receiver == "Owner" ? Side::Owner : Side::Client;
}

} // namespace

bool isChatCommand(const Function& function)
{
    const List<Variable> parameters = function.parameters;
    return parameters.size() == 2 && parameters[0]->type->name == "SCR_ChatPanel" &&
           parameters[1]->type->name == "string";
}

bool sitsOnTheGameMode(const Class& layer)
{
    return layer.isA("BaseGameMode") || layer.isA("SCR_BaseGameMode") || layer.isA("SCR_BaseGameModeComponent");
}

bool isOfInterface(Method method)
{
    return method.owner && !method.function->has(modifiers::isStatic) &&
           (isKnownInterface(*method.owner) || method.owner->inherits(isNamedLikeInterface));
}

std::optional<Entry> declaredEntryOf(const Program& program, Method method)
{
    const std::string_view name = method.function->name;
    if (!method.owner)
        return std::nullopt;
    if (const std::string_view receiver = receiverOf(method); !receiver.empty())
        return Entry{Entry::Rpc, sideOfReceiver(receiver)};
    if (isPropertyCallback(method))
        return Entry{Entry::PropertyCallback, Side::Client};
    const bool isConstructor = name == method.owner->name();
    const auto* named = std::ranges::find(namedEvents, name, &NamedEvent::name);
    const bool isNamed = named != std::end(namedEvents);
    const bool savesOrLoads = isNamed && (named->entry.kind == Entry::Save || named->entry.kind == Entry::Load);
    // A plain class may have an RplSave of its own, which its holder calls.
    if (!isConstructor && !name.starts_with('~') && !overridesTheGame(method) && !savesOrLoads)
        return std::nullopt;
    if (isOfInterface(method))
        return Entry{Entry::Interface, Side::Client, !isKnownInterface(*method.owner)};
    if (isConstructor || name.starts_with('~'))
        return Entry{isConstructor ? Entry::SetUp : Entry::TearDown};
    if (name == "PerformAction" || name == "PerformContinuousAction") {
        const Class& top = *program.findClass(method.owner->name());
        return entryOfActionAndSubclasses(top.isA(*method.owner) ? top : *method.owner, *method.function);
    }
    if (isNamed)
        return named->entry;
    if (name == "Init" && (method.owner->isA("ScriptedUserAction") || method.owner->isA("SCR_ScriptedUserAction")))
        return Entry{Entry::SetUp};
    return isNamedForServer(method) ? Entry{Entry::GameEvent, Side::Server} : Entry{Entry::GameEvent, Side::Any, true};
}

Entry uncalledEntryOf(Method method)
{
    if (isChatCommand(*method.function))
        return {Entry::ChatCommand, Side::Client, true};
    if (isOfInterface(method))
        return {Entry::Uncalled, Side::Client, true};
    return {Entry::Uncalled, isNamedForServer(method) ? Side::Server : Side::Any, true};
}

} // namespace walkerscope::enforce
