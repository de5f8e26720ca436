#include "inspector/analysis/checks/Agenda.h"
#include "inspector/analysis/checks/general/Checks.h"
#include "inspector/analysis/evidence/LastRecord.h"
#include "inspector/analysis/evidence/lag/Lag.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"
#include "protocol/model/CommonEvents.h"

namespace walkerscope::analysis::checks {
namespace {

// In seconds.
constexpr double comparedEvery = 0.5;
/// Games do not send a joiner what is about to end, such as a bullet. What lives on for this long is no such thing.
constexpr double lastingEntity = 5;

/// A copy that gets records in both halves of this time is sampled, or keeps changing.
constexpr double samplingShownAfter = 2.5;
/// Fewer earlier or later entities than this may be a coincidence.
constexpr int fewestForPattern = 2;
/// A client that gets some new entities of a kind, and misses this many, is sent only those that concern it.
constexpr int fewestForStreaming = 4;
/// An entity this much further out than any that the client got may be beyond the distance that it is sent.
constexpr float reachFactor = 1.25F;

/// The box around some positions.
class Region {
public:
    void add(Vec3 point)
    {
        m_low = {std::min(m_low.x, point.x), std::min(m_low.y, point.y), std::min(m_low.z, point.z)};
        m_high = {std::max(m_high.x, point.x), std::max(m_high.y, point.y), std::max(m_high.z, point.z)};
    }
    bool reaches(Vec3 point) const
    {
        return !m_low.isFinite() ||
               (point - (m_low + m_high) / 2).length() <= reachFactor * (m_high - m_low).length() / 2;
    }

private:
    Vec3 m_low{INFINITY, INFINITY, INFINITY};
    Vec3 m_high{-INFINITY, -INFINITY, -INFINITY};
};

class CopyMissing : public Check {
public:
    using Check::Check;

    std::optional<int> casesAtRest(const EntitySlice& /*slice*/, int /*row*/) override { return 0; }

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (slice.entity() != noEntity || evidence().isServer(slice.machine()) || !evidence().measuresLag())
            return;
        Client& client = m_clients[slice.machine()];
        for (const int row : Rows(rows)) {
            const Tick tick = slice.tick(row);
            if (tick < client.next)
                continue;
            if (const Tick launch = launchOf(recording(), slice.machine(), tick); launch != client.launch)
                client = {.launch = launch};
            client.next = tick + evidence().ticksOf(comparedEvery);
            if (const EntitySlice* server = evidence().serverSlice(noEntity, tick))
                compare(slice, row, server->chunk(), client);
        }
    }

private:
    /// What one client has of one of the server's entities.
    struct Sighting {
        Tick since = 0; ///< From when the client should have had it, or when it last had it.
        Tick born = 0;
        std::optional<Tick> firstHad{};
        bool isPlaced = false;       ///< Its position is in the client's region.
        bool isLoggingKnown = false; ///< It has been examined for whether it is sampled.
        bool countsAsMissed = false;
        std::optional<std::size_t> suspicion{};
        bool isOffAgenda = false;          ///< The client has had it in every comparison since it was last looked at.
        std::optional<bool> livesAtRest{}; ///< The result of isKnownToLive(), while nothing changes.
    };
    struct Suspect {
        std::size_t suspicion;
        Tick born;
        bool mayBeUnlogged; ///< The record that made the copy may be among those that were lost.
    };
    /// What one client got of one kind.
    struct Tally {
        int had = 0;
        Tick oldestHad = maxTick; ///< When the server made the oldest of those.
        int laterMissed = 0;
        bool isSampled = false;     ///< The client logs its copies again and again, so a lost record hides none.
        bool isEverDeleted = false; ///< The server logs deletions of this kind.
        std::vector<Suspect> earlierMissed;
        /// The places of the first few earlier ones that it lacked, even if they did not live long enough to be
        /// suspects.
        std::map<EntityId, std::optional<Vec3>> earlierLacked;
    };
    struct Client {
        Tick launch = -1;
        Tick next = 0;
        std::size_t nextChange = 0; ///< The first of the server's changes that has not been looked at.
        std::optional<Tick> joined{};
        Tick newestHad = 0;      ///< When the server made the newest entity that it got.
        bool streams = false;    ///< It has been seen to get or drop an entity in the middle of its life.
        bool lacksStart = false; ///< Its log may begin after it got its first copies.
        Region region{};         ///< Where the entities were that it got.
        Tick lastCompared = 0;
        Agenda agenda{};
        std::unordered_map<EntityId, Sighting> sightings{};
        std::map<std::string, Tally> kinds{};
    };

    static bool isPresent(const EntityEntry* entity, int row)
    {
        return entity && entity->id != noEntity && !entity->isShot && hasRow(entity->present, row);
    }

    void compare(const EntitySlice& own, int row, const Node& server, Client& client)
    {
        const Tick tick = own.tick(row);
        const int serverRow = server.rowAt(tick);
        const auto isShared = [&](const EntityEntry& copy) {
            return isPresent(&copy, row) && isPresent(server.entity(copy.id), serverRow);
        };
        // A log may begin long before the client connects.
        if (!client.joined && std::ranges::none_of(own.chunk().entities(), isShared))
            return;
        client.joined = client.joined.value_or(tick);
        const bool hasDeclared = std::ranges::any_of(header().declarations.kinds, &KindDeclaration::everywhere);
        if (client.streams && !hasDeclared)
            return;
        noteDeletions(tick, client);
        client.agenda.follow(evidence(), own.machine(), own.chunk(), server, tick);
        client.agenda.visit(
            [&](const Agenda::Item& item) { return examine(item, own, row, server, serverRow, client); });
        client.lastCompared = tick;
        if (client.sightings.size() > 2 * server.entityCount()) {
            std::erase_if(client.sightings, [&server](const auto& sighting) { return !server.entity(sighting.first); });
        }
        weighPatterns(client);
    }

    /// Returns whether there is nothing more to learn about the entity until it changes.
    bool examine(const Agenda::Item& item, const EntitySlice& own, int row, const Node& server, int serverRow,
                 Client& client)
    {
        const Tick tick = own.tick(row);
        const bool hasLongRested = tick > item.changesUntil + evidence().ticksOf(lagLimits::longestSkip);
        if (const auto known = client.sightings.find(item.entity); known != client.sightings.end()) {
            Sighting& sighting = known->second;
            if (std::exchange(sighting.isOffAgenda, false))
                sighting.since = client.lastCompared;
            if (!hasLongRested)
                sighting.livesAtRest.reset();
            // Fast path: many entities may rest on the server alone.
            if (sighting.livesAtRest == true && sighting.suspicion) {
                suspicion(*sighting.suspicion).goOn(tick);
                return false;
            }
        }
        const EntityEntry* entity = server.entity(item.entity);
        if (!isPresent(entity, serverRow))
            return tick > item.changesUntil;
        const Lives::Life* life = evidence().lives().at(item.entity, tick);
        if (!life)
            return false;
        const Tick born = life->ticks.first;
        const Sighting unseen{std::max(born, *client.joined), born};
        Sighting& sighting = client.sightings.try_emplace(item.entity, unseen).first->second;
        sighting = sighting.born < born ? unseen : sighting;
        if (isPresent(own.chunk().entity(item.entity), row)) {
            noteCopy(own.machine(), *entity, tick, sighting, client);
            return sighting.isOffAgenda = sighting.isLoggingKnown && tick > item.changesUntil;
        }
        // In a growing recording, a later frame may yet show that the server logs deletions.
        if (hasLongRested && (!sighting.livesAtRest || (!*sighting.livesAtRest && !recording().index().finished)))
            sighting.livesAtRest = isKnownToLive(item.entity, born, tick);
        noteAbsence(own.machine(), *entity, tick, sighting, client);
        return false;
    }

    void noteDeletions(Tick tick, Client& client) const
    {
        const std::vector<PresenceChange>& changes = evidence().lives().changes();
        for (std::size_t& next = client.nextChange; next < changes.size() && changes[next].tick <= tick; ++next) {
            if (!changes[next].appears && changes[next].isSeen)
                client.kinds[std::string(recording().kindOf(changes[next].entity))].isEverDeleted = true;
        }
    }

    /// Returns whether the server may have had the entity before the client joined. A client may have its first copies
    /// a moment before it is connected.
    bool isEarlier(const Sighting& sighting, const Client& client) const
    {
        return sighting.born <= *client.joined + evidence().ticksOf(lagLimits::late);
    }

    void noteCopy(MachineId machine, const EntityEntry& entity, Tick tick, Sighting& sighting, Client& client)
    {
        if (sighting.suspicion)
            suspicion(*std::exchange(sighting.suspicion, std::nullopt)).healedAt = tick;
        const Tick waited = tick - std::exchange(sighting.since, tick);
        const bool isFirst = !sighting.firstHad;
        sighting.firstHad = sighting.firstHad.value_or(tick);
        if (const auto position = sighting.isPlaced ? std::nullopt : positionOnServer(entity.id, tick)) {
            sighting.isPlaced = true;
            client.region.add(*position);
        }
        if (isFirst && !client.lacksStart && isEarlier(sighting, client)) {
            client.lacksStart = recording().valueAt({machine, entity.id, fields::body::position[0].id}, tick) &&
                                !evidence().lastEvent(machine, entity.id, commonEvents.streamIn, {client.launch, tick});
        }
        const Tick age = tick - *sighting.firstHad;
        if (age >= evidence().ticksOf(samplingShownAfter) && !std::exchange(sighting.isLoggingKnown, true)) {
            bool& isSampled = client.kinds[entity.kind].isSampled;
            isSampled = isSampled || (showsRecordIn(evidence(), machine, entity.id, {tick - age, tick - age / 2}) &&
                                      showsRecordIn(evidence(), machine, entity.id, {tick - age / 2, tick}));
        }
        if (!isFirst)
            return;
        const bool isDeclared = isEverywhere(recording(), entity.id);
        client.streams = client.streams || (!isDeclared && waited > evidence().ticksOf(lagLimits::longestBlock));
        Tally& tally = client.kinds[entity.kind];
        ++tally.had;
        tally.earlierLacked.erase(entity.id);
        client.newestHad = std::max(client.newestHad, sighting.born);
        tally.oldestHad = std::min(tally.oldestHad, sighting.born);
        tally.laterMissed -= std::exchange(sighting.countsAsMissed, false) ? 1 : 0;
        countJudged(isDeclared || isEarlier(sighting, client) ? 1 : 0);
    }

    void noteAbsence(MachineId machine, const EntityEntry& entity, Tick tick, Sighting& sighting, Client& client)
    {
        const Tick waited = tick - sighting.since;
        const Tick patience =
            evidence().hasHardLimit() ? evidence().allowedLag() : evidence().ticksOf(lagLimits::longestSkip);
        if (waited <= patience || sighting.countsAsMissed)
            return;
        Tally& tally = client.kinds[entity.kind];
        // Looking at the server's records is slow, and no use for a suspicion that does not count.
        if (sighting.suspicion && suspicion(*sighting.suspicion).isWithdrawn) {
            suspicion(*sighting.suspicion).goOn(tick);
            return;
        }
        const bool wouldShowDeletion =
            tally.isEverDeleted && !hasLoss(recording(), *recording().server(), {sighting.born, tick});
        if (!wouldShowDeletion &&
            !(sighting.livesAtRest ? *sighting.livesAtRest : isKnownToLive(entity.id, sighting.born, tick)))
            return;
        if (sighting.suspicion) {
            suspicion(*sighting.suspicion).goOn(tick);
            return;
        }
        if (hasLoss(recording(), machine, {tick - evidence().allowedLag() - 1, tick}))
            return;
        const bool wasEarlier = isEarlier(sighting, client);
        const Tick earliest = wasEarlier ? client.launch : sighting.since - evidence().allowedSkew();
        const bool mayBeUnlogged = evidence().isFromLogs() && ((wasEarlier && client.lacksStart) ||
                                                               hasLoss(recording(), machine, {earliest - 1, tick}));
        if (isEverywhere(recording(), entity.id)) {
            if (mayBeUnlogged && !tally.isSampled)
                return;
            sighting.suspicion = reportAbsence(machine, entity.id, {sighting.since, tick},
                                               "{machine} lacks {entity}, though every client should have each {0}.");
        } else if (sighting.firstHad) {
            client.streams = client.streams || waited > evidence().allowedLag();
        } else if (!wasEarlier) {
            // Until another overtakes it, it may only be held up.
            if (client.newestHad > sighting.born + evidence().ticksOf(lagLimits::late) ||
                waited > evidence().ticksOf(lagLimits::longestBlock))
                tally.laterMissed += std::exchange(sighting.countsAsMissed, true) ? 0 : 1;
            client.streams = client.streams || (tally.had > 0 && tally.laterMissed >= fewestForStreaming);
        } else if (!client.streams) {
            constexpr std::size_t mostLacked = 256;
            if (tally.earlierLacked.size() < mostLacked && !tally.earlierLacked.contains(entity.id))
                tally.earlierLacked.emplace(entity.id, positionOnServer(entity.id, tick));
            if (waited <= evidence().ticksOf(lastingEntity))
                return;
            sighting.suspicion = reportAbsence(machine, entity.id, {sighting.since, tick},
                                               "{machine} never gets {entity}. It gets every {0} that is made after it "
                                               "joins, and none that was there before.");
            tally.earlierMissed.push_back({*sighting.suspicion, sighting.born, mayBeUnlogged});
        }
    }

    /// Returns whether the server is known to still have the entity. A log keeps an entity until its `stream.out`, and
    /// a game may log none.
    bool isKnownToLive(EntityId entity, Tick born, Tick tick) const
    {
        const MachineId server = *recording().server();
        const auto hasRecordSince = [&](Tick since) { return hasRecordIn(evidence(), server, entity, {since, tick}); };
        if (!evidence().isFromLogs())
            return true;
        if (!lastRecordLine(evidence(), server, entity, tick))
            return false;
        if (hasRecordSince(tick - evidence().ticksOf(lagLimits::longestSkip)))
            return true;
        const auto deletions = eventCountField(recording(), commonEvents.streamOut, entity);
        return evidence().isLoggedOnChange(server, entity, tick) &&
               ((deletions && recording().hasField(server, *deletions)) || !hasRecordSince(born));
    }

    std::size_t reportAbsence(MachineId machine, EntityId entity, TickRange ticks, std::string_view message)
    {
        report(machine, entity, ticks.first, message, kindName(recording().kindOf(entity)));
        return suspect({.client = machine,
                        .entity = entity,
                        .sort = {Sort::Spawn},
                        .patience = evidence().ticksOf(lagLimits::longestSkip),
                        .stages = {{Suspicion::Stage::Late, ticks.first, ticks.last}}});
    }

    /// Without a declaration, a game may stream by distance, hide entities or keep some on the server. So an absence
    /// counts only while it depends on nothing but when the entity was made.
    void weighPatterns(const Client& client)
    {
        for (const auto& [kind, tally] : client.kinds) {
            const auto isInReach = [&client](const auto& lacked) {
                return !lacked.second || client.region.reaches(*lacked.second);
            };
            const auto isOlder = [&tally](const Suspect& missed) { return missed.born < tally.oldestHad; };
            // The server may have taken the client in well before the client knew it.
            const bool getsOnlyLater =
                tally.oldestHad >= *client.joined - evidence().ticksOf(lagLimits::longestBlock) &&
                std::ranges::all_of(tally.earlierMissed, isOlder);
            const bool dependsOnJoining = !client.streams && getsOnlyLater && tally.laterMissed == 0 &&
                                          tally.had >= fewestForPattern &&
                                          std::ranges::count_if(tally.earlierLacked, isInReach) >= fewestForPattern;
            for (const Suspect& missed : tally.earlierMissed)
                suspicion(missed.suspicion).isWithdrawn =
                    !dependsOnJoining || (missed.mayBeUnlogged && !tally.isSampled);
        }
    }

    std::optional<Vec3> positionOnServer(EntityId entity, Tick tick) const
    {
        const EntitySlice* slice = evidence().serverSlice(entity, tick);
        const auto position = slice ? slice->get(fields::body::position, slice->chunk().rowAt(tick)) : std::nullopt;
        return position && position->isFinite() ? position : std::nullopt;
    }

    std::map<MachineId, Client> m_clients;
};

} // namespace

CheckInfo copyMissing()
{
    const Explanation explanation{
        .title = "{machine} lacks {entity}",
        .meaning = "The server has an entity that this client should have and does not. Usually the spawn is only sent "
                   "to the clients that are connected at the time, so a later joiner never hears of it.",
        .fix = "Send spawns reliably, and send each client that joins the entities that already exist."};
    return {.name = "copy-missing",
            .severity = Severity::Error,
            .summary = "A client never gets an entity that it should have",
            .explanation = explanation,
            .plots = {"body.position.x", "body.position.z"},
            .make = makeCheck<CopyMissing>,
            .comparesMachines = true,
            // A missing spawn is the same fault for every entity of the kind.
            .fewestMerged = 2};
}

} // namespace walkerscope::analysis::checks
