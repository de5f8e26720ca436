// RPCs, by the engine's routing table.

#include "protocol/model/ScriptFaultEvents.h"
#include "protocol/model/ServerName.h"
#include "sim/enforce/names/Attributes.h"
#include "sim/enforce/names/Overloads.h"
#include "sim/scripted/network/Network.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

using enforce::Arguments;
using enforce::Callable;
using enforce::Fault;
using enforce::ScriptValue;

namespace {

enum class Route { Direct, ToServer, ToOwner, ToClients, Dropped };

Route routeOf(bool onServer, bool isOwner, std::string_view receiver)
{
    if (receiver == "Broadcast")
        return onServer ? Route::ToClients : Route::Direct;
    if (receiver == "Owner" && isOwner)
        return Route::Direct;
    if (receiver == "Owner")
        return onServer ? Route::ToOwner : Route::Dropped;
    if (onServer)
        return Route::Direct;
    return isOwner ? Route::ToServer : Route::Dropped;
}

/// Describes the first argument whose type is not its parameter's; empty if there is none. An int passes for a bool,
/// and its zero has the bits of a float's.
std::string wrongArgument(const enforce::Types& types, const Callable& method, const Arguments& arguments)
{
    const auto nameOf = [](const enforce::Type& type) {
        return type.kind == enforce::Type::Bool ? "int" : type.plainName();
    };
    for (std::size_t i = 0; i < std::min(arguments.size(), method.parameters.size()); ++i) {
        const enforce::Type* given = arguments[i].unknown() ? nullptr : enforce::typeOfValue(types, arguments[i]);
        const enforce::Type& wanted = *method.parameters[i];
        if (given && given->kind == enforce::Type::Int && wanted.kind == enforce::Type::Float &&
            arguments[i].toInt() == 0)
            continue;
        if (given && !nameOf(*given).empty() && !nameOf(wanted).empty() && nameOf(*given) != nameOf(wanted))
            return fmt::format("it takes {} as {} and is given {}, which Rpc does not convert",
                               method.function->parameters[i]->name, wanted.plainName(), given->plainName());
    }
    return {};
}

/// Why the engine cannot make the call at all; empty if it can.
std::string refusalOf(Machine& machine, const Item& sender, const enforce::FunctionRef& function,
                      const Arguments& arguments)
{
    const Callable& method = *function.callable;
    Run& run = machine.run();
    if (!method.scope.layer || !enforce::rpcAttributeOf(method.method()))
        return "it has no RplRpc attribute";
    if (function.self.get() != sender.object)
        return "the method belongs to a different object from the sender";
    if (!enforce::chooseByCount(run.types(), {&function.callable, 1}, arguments.size()))
        return fmt::format("it takes {} arguments and is given {}", method.parameters.size(), arguments.size());
    if (std::string wrong = wrongArgument(run.types(), method, arguments);
        !wrong.empty() && method.scope.isUserCode() && !run.assumes(&EngineSettings::convertsRpcArguments))
        return wrong;
    if (!machine.isRegistered(*sender.copy))
        return fmt::format("{} is still being initialised, so it is not in replication yet", sender.object->label);
    return {};
}

std::size_t indexOf(const Item& item)
{
    return item.rplId % rplIdsOfEntity - 1;
}

} // namespace

void Network::noteBroadcast(Machine& machine, const Copy& copy, const Callable& method)
{
    Tick& sentAt = m_broadcasts.try_emplace({copy.id, method.function}, longAgo).first->second;
    const Activity& activity = machine.activity();
    if (machine.isServer())
        sentAt = m_run.now;
    else if (sentAt < activity.root && !activity.runsEverywhere && !machine.interpreter().stack().isInGame())
        machine.log().noteRoutine(
            scriptFaultEvents.broadcastStayed, copy.id, [&] { return Values().add("method", method.name); },
            machine.interpreter().stack().site());
}

void Network::callRemotely(Machine& machine, enforce::Object& sender, const enforce::FunctionRef& function,
                           const Arguments& arguments)
{
    enforce::Interpreter& interpreter = machine.interpreter();
    const Callable& method = *function.callable;
    const enforce::Expression* attribute = method.scope.layer ? enforce::rpcAttributeOf(method.method()) : nullptr;
    const Item* item = itemOf(&sender);
    const enforce::Site site = interpreter.stack().site();
    Values values = Values().add("method", method.name).add("arguments", listed(arguments));
    const auto drop = [&](const std::string& reason, bool isFault) {
        machine.log().note(commonEvents.rpcDropped, item ? item->copy->id : noEntity,
                           values.add("reason", reason).add("byRouting", isFault && !interpreter.stack().isInGame()),
                           site);
    };
    if (!item || !item->plan)
        return drop("its object is not part of an entity on this machine", false);
    if (m_run.entities.templateOf(item->copy->id).isLocal)
        return drop(fmt::format("the prefab of {} has no RplComponent", sender.label), true);
    if (const std::string refusal = refusalOf(machine, *item, function, arguments); !refusal.empty())
        return drop(refusal, true);

    Copy& copy = *item->copy;
    const std::string_view receiver = enforce::receiverOf(method.method());
    const Route route = routeOf(machine.isServer(), machine.owns(copy), receiver);
    const enforce::Condition condition = enforce::Condition::ofRpc(*attribute);
    if (route == Route::Dropped) {
        // Where every machine runs the same action, the owner's call is the one that counts.
        return drop(fmt::format("{} does not own {}, and only the {} can send to the {}", machine.name(), sender.label,
                                receiver == "Owner" ? "server" : "owner", receiver == "Owner" ? "owner" : "server"),
                    !machine.activity().runsEverywhere && copy.isStreamedIn);
    }
    if (receiver == "Broadcast")
        noteBroadcast(machine, copy, method);
    if (!condition.custom.empty() && !machine.ask(sender, condition.custom, {}).value_or(true))
        return drop("its condition does not hold", false);
    if (route == Route::Direct && !m_run.scenario.engine.selfRpcRuns)
        return drop("self_rpc is \"dropped\"", false);
    if (route == Route::Direct && !condition.admits(machine.owns(copy)))
        return drop("its condition does not hold", false);

    if (route == Route::Direct) {
        const EventId outer = machine.activity().cause;
        machine.setCause(
            machine.log().note(commonEvents.rpcSent, copy.id, values.add("to", machine.name() + " itself"), site));
        interpreter.calls().call(method, &sender, arguments);
        machine.setCause(outer);
        return;
    }
    RemoteCall call{indexOf(*item), std::string(method.function->name)};
    for (const ScriptValue& argument : arguments)
        call.arguments.push_back(toWire(machine, argument));
    std::vector<Link*> links;
    std::string to;
    const auto carriesCall = [&](Link& link) {
        if (route == Route::ToServer)
            return &link.client == &machine;
        const bool isOwner = copy.owner == link.client.name();
        return condition.admits(isOwner) && (route == Route::ToOwner ? isOwner : link.views[copy.id].life == copy.life);
    };
    for (Link& link : m_links) {
        if (carriesCall(link)) {
            links.push_back(&link);
            to += (to.empty() ? "" : ", ") + (route == Route::ToServer ? serverName : link.client.name());
        }
    }
    const EventId sent =
        machine.log().note(commonEvents.rpcSent, copy.id, values.add("to", to.empty() ? "nobody" : to), site);
    const enforce::Expression* channel = attribute->argument(0, "channel");
    const bool isReliable = !channel || channel->text != "Unreliable";
    for (Link* link : links) {
        Packet packet = packetFor(copy, call, sent, machine.activity().root);
        interpreter.budget().spendBytes(packet.bytes());
        if (route != Route::ToServer)
            m_outgoing.push_back({link, std::move(packet), isReliable});
        else if (isReliable)
            link->up.send(std::move(packet), m_run.now);
        else
            link->lossyUp.send(std::move(packet), m_run.now);
    }
}

void Network::receiveCall(Machine& machine, const Link& link, const Packet& packet, Values delay)
{
    Copy& copy = *machine.copy(packet.entity);
    const auto* call = std::get_if<RemoteCall>(&packet.body);
    const std::size_t index = call ? call->item : std::get<UserAction>(packet.body).item;
    enforce::Object& object = *copy.objects[index].get();
    const auto& methods =
        m_run.types().methodsOf(*object.type, call ? std::string_view(call->method) : "PerformAction");
    if (methods.empty())
        return;
    const auto noteArrival = [&](const Arguments& arguments) {
        Values values = Values()
                            .add("method", methods[0]->name)
                            .add("arguments", listed(arguments))
                            .add("from", machine.isServer() ? link.client.name() : serverName)
                            .add("sentTick", packet.sentAt);
        for (const auto& [name, value] : delay)
            values.add(name, value);
        return machine.log().noteAfter(packet.cause, commonEvents.rpcReceived, copy.id, std::move(values),
                                       methods[0]->site());
    };
    if (!call) {
        perform(machine, copy, std::get<UserAction>(packet.body), noteArrival({}), packet.root);
        return;
    }
    if (machine.isServer() && copy.owner != link.client.name()) {
        machine.log().noteAfter(packet.cause, commonEvents.rpcDropped, copy.id,
                                Values()
                                    .add("method", methods[0]->name)
                                    .add("reason", link.client.name() + " no longer owns it")
                                    .add("byRouting", false));
        return;
    }
    machine.enter({packet.cause, packet.root}, [&] {
        apply(machine, copy, call->before, false, {});
        Arguments arguments;
        for (const Wire& wire : call->arguments)
            arguments.push_back(fromWire(machine, wire, copy.id));
        machine.setCause(noteArrival(arguments));
        if (m_run.stopReason.empty())
            machine.call(object, call->method, arguments);
    });
}

} // namespace walkerscope::sim::scripted
