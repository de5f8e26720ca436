#include "inspector/analysis/evidence/Uncompared.h"

#include "inspector/analysis/evidence/Evidence.h"
#include "inspector/analysis/evidence/Replication.h"
#include "protocol/base/Text.h"
#include "protocol/model/ServerName.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

namespace walkerscope::analysis {
namespace {

using FieldTest = std::function<bool(const FieldInfo&)>;

FieldTest fieldsNamed(const std::string& name)
{
    return [name](const FieldInfo& field) { return namesField(name, field.name); };
}

std::vector<MachineId> machinesWith(const Recording& recording, const FieldTest& test)
{
    std::vector<MachineId> machines = recording.machineOrder();
    std::erase_if(machines, [&](MachineId machine) {
        return std::ranges::none_of(recording.fields().all(), [&](const FieldInfo& field) {
            return field.type != FieldType::EventCount && test(field) && recording.hasField(machine, field.id);
        });
    });
    return machines;
}

bool occurs(const Recording& recording, const FieldDeclaration& field)
{
    return field.kind.empty() || recording.entityTable().kinds().contains(field.kind);
}

/// Returns the names that the user declared as replicated, without the built-in fields that are always compared.
std::vector<std::string> usersReplicatedNames(const Recording& recording)
{
    std::vector<std::string> names = recording.header().replicated;
    for (const FieldDeclaration& field : recording.header().declarations.fields) {
        if (field.replicated != Replication::No && occurs(recording, field) &&
            std::ranges::count(names, field.name) == 0)
            names.push_back(field.name);
    }
    std::erase_if(names, [](const std::string& name) {
        return std::ranges::any_of(builtinFields(), [&](const BuiltinField& field) {
            return field.info.replicated && namesField(name, field.info.name);
        });
    });
    return names;
}

void addMissingServer(const Recording& recording, std::vector<Uncompared>& found)
{
    const std::vector<const FieldInfo*> replicated = replicatedFields(recording);
    const auto isCompared = [&](const FieldInfo& field) {
        return std::ranges::count(replicated, &field) > 0 || namesField("body.position", field.name);
    };
    std::vector<std::string> names;
    for (const MachineId machine : recording.server() ? std::vector<MachineId>() : machinesWith(recording, isCompared))
        names.push_back(recording.machines()[machine].name);
    if (names.size() > 1) {
        found.push_back({fmt::format("replicated: none of {} is named {}, so their values are not compared",
                                     fmt::join(names, ", "), inQuotes(serverName)),
                         true});
    }
}

void addMissingWatch(const Recording& recording, const std::string& name, std::vector<Uncompared>& found)
{
    const std::vector<MachineId> machines = machinesWith(recording, fieldsNamed(name));
    const auto server = recording.server();
    const bool isOnServer = server && std::ranges::count(machines, *server) > 0;
    const auto inAnyCase = [lower = asciiLower(name)](const FieldInfo& field) {
        return namesField(lower, asciiLower(field.name));
    };
    const std::size_t machinesInAnyCase = machinesWith(recording, inAnyCase).size();
    const char* hint =
        machinesInAnyCase > machines.size() ? "; a watch of that name in another letter case is another watch" : "";
    std::string message;
    if (machines.empty())
        message = unknownName("watch", name, knownNames(recording));
    else if (server && !isOnServer)
        message = fmt::format("the server has no {}{}", inQuotes(name), hint);
    else if (isOnServer && machines.size() == 1 && recording.machines().size() > 1)
        message = fmt::format("no client has {}{}", inQuotes(name), hint);
    else if (machinesInAnyCase > machines.size())
        message = fmt::format("not every machine has {}{}", inQuotes(name), hint);
    if (!message.empty())
        found.push_back({"replicated: " + message, machinesInAnyCase > 1});
}

/// A profile may declare kinds that one run does not have. A kind counts as a typo only if the watch exists, on
/// entities that no declaration covers.
void addMistypedKinds(const Recording& recording, std::vector<Uncompared>& found)
{
    const Declarations& declared = recording.header().declarations;
    const auto kinds = std::views::keys(recording.entityTable().kinds());
    for (const FieldDeclaration& field : declared.fields) {
        const auto covers = [&](const FieldDeclaration& other) {
            return other.name == field.name && occurs(recording, other);
        };
        const bool differsInCase = std::ranges::count(kinds, asciiLower(field.kind), asciiLower) > 0;
        if (field.replicated == Replication::No || std::ranges::any_of(declared.fields, covers) ||
            (declared.kind(field.kind) && !differsInCase) ||
            std::ranges::count(recording.header().replicated, field.name) > 0 ||
            machinesWith(recording, fieldsNamed(field.name)).size() < 2)
            continue;
        found.push_back({fmt::format("replicated: {} is declared for an {}", inQuotes(field.name),
                                     unknownName("kind", field.kind, {kinds.begin(), kinds.end()})),
                         true});
    }
}

/// Entities that the server and a client spell differently are two entities, and are never compared.
void addMisspelledEntities(const Recording& recording, MachineId server, std::vector<Uncompared>& found)
{
    constexpr std::size_t mostNamed = 5;
    const std::vector<const FieldInfo*> replicated = replicatedFields(recording);
    const auto hasReplicatedValue = [&](EntityId entity) {
        const std::vector<bool> known = recording.fieldsOf(entity);
        return std::ranges::any_of(replicated, [&known](const FieldInfo* field) { return known[field->id]; });
    };
    std::unordered_map<std::string, const EntityInfo*> byLowerName;
    std::size_t named = 0;
    for (const EntityInfo& entity : recording.entities()) {
        const auto [entry, isNew] = byLowerName.try_emplace(asciiLower(entity.name), &entity);
        if (isNew || entity.isShot || named == mostNamed)
            continue;
        const bool isServers = recording.hasEntity(server, entity.id);
        const EntityInfo& own = isServers ? entity : *entry->second;
        const EntityInfo& other = isServers ? *entry->second : entity;
        if (!recording.hasEntity(server, other.id) && recording.hasEntity(server, own.id) &&
            hasReplicatedValue(other.id)) {
            ++named;
            found.push_back(
                {fmt::format(
                     "replicated: a client has {} and the server {}; names that differ in letter case are not compared",
                     inQuotes(other.name), inQuotes(own.name)),
                 true});
        }
    }
}

/// Returns whether every client records `body.owner` and never owns a body. Nobody is then sent owner-only values.
bool hasNoOwningClient(const Recording& recording)
{
    const FieldId owner = fields::body::owner.id;
    return std::ranges::all_of(recording.machineOrder(), [&](MachineId machine) {
        const auto owns = [&](const EntityInfo& entity) {
            return findTick(
                       recording, {machine, entity.id, owner}, entity.ticks, Direction::Forward,
                       [](const Summary& summary) { return summary.max != 0; }, [](Bits bits) { return bits != 0; })
                .has_value();
        };
        return machine == recording.server() ||
               (recording.hasField(machine, owner) && std::ranges::none_of(recording.entities(), owns));
    });
}

} // namespace

std::vector<Uncompared> uncomparableNames(const Recording& recording)
{
    std::vector<Uncompared> found;
    addMissingServer(recording, found);
    for (const std::string& name : usersReplicatedNames(recording))
        addMissingWatch(recording, name, found);
    addMistypedKinds(recording, found);
    if (const auto server = recording.server(); server && producerOf(recording.header()) == Producer::Logs)
        addMisspelledEntities(recording, *server, found);
    return found;
}

std::vector<Uncompared> uncomparedNames(const Recording& recording, const std::set<std::string>& compared)
{
    std::vector<Uncompared> found = uncomparableNames(recording);
    if (!recording.server() || std::ranges::any_of(found, &Uncompared::hidesDesync))
        return found;
    std::vector<std::string> names = usersReplicatedNames(recording);
    if (compared.empty())
        std::ranges::copy(replicatedSchemaFields(), std::back_inserter(names));
    for (const std::string& name : names) {
        const auto isForOwners = [&](const FieldDeclaration& field) {
            return field.name == name && field.replicated == Replication::Owner;
        };
        if (std::ranges::any_of(compared, [&](const std::string& field) { return namesField(name, field); }) ||
            machinesWith(recording, fieldsNamed(name)).size() < 2)
            continue;
        if (std::ranges::none_of(recording.header().declarations.fields, isForOwners))
            found.push_back({fmt::format("replicated: the server and a client never have {} for one entity at one time",
                                         inQuotes(name)),
                             true});
        else
            found.push_back({fmt::format("replicated: {} is for the owner, and no client with body.owner set has it",
                                         inQuotes(name)),
                             !hasNoOwningClient(recording)});
    }
    return found;
}

} // namespace walkerscope::analysis
