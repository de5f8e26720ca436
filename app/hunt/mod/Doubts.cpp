#include "app/hunt/mod/Doubts.h"

#include "sim/enforce/names/Attributes.h"

#include <fmt/format.h>

namespace walkerscope::hunting {
namespace {

using enforce::CallEdge;
using enforce::Entry;
using enforce::MemberAccess;
using enforce::Routine;
using enforce::Side;
using sim::survey::Origin;
using sim::survey::Place;
using sim::survey::Start;

constexpr std::size_t mostGuessesOfLead = 1;

class Appraiser {
public:
    Appraiser(const sim::survey::ModSurvey& survey, const Draft& draft, const Symptom& symptom)
        : m_survey(survey), m_graph(survey.graph()), m_draft(draft), m_symptom(symptom),
          m_world(worldOf(survey, draft)), m_member(memberNamed(symptom.subject)),
          m_holder(memberNamed(symptom.values.text("field")))
    {
        m_result.key =
            m_member ? fmt::format("{}.{}", m_member.owner->name(), m_member.variable->name) : symptom.subject;
    }

    std::optional<Appraisal> appraise()
    {
        if (!isOfMod() || !isFault() ||
            !std::ranges::all_of(m_draft.steps, [this](const auto& step) { return isPlausible(*step.start); }))
            return std::nullopt;
        doubtPlaces();
        // One guess may be worth a look. Each further one makes that less likely.
        const std::size_t madeUp = (m_draft.settings.empty() ? 0 : 1) + m_draft.skipped.size();
        if (m_result.assumes.size() + madeUp > mostGuessesOfLead + m_placesGuessed)
            return std::nullopt;
        for (const Routine* skipped : m_draft.skipped) {
            // Its own work may be what is missing.
            if (!isAboutState() || carriers().contains(skipped))
                return std::nullopt;
            assume(fmt::format("that it does no harm to leave out {}, which cannot be run here", skipped->fullName()));
        }
        for (const Draft::Setting& setting : m_draft.settings)
            assume(fmt::format("that {} can have the value that the scenario sets", setting.member->name));
        return m_result;
    }

private:
    enforce::Member memberNamed(std::string_view name) const
    {
        const std::size_t dot = name.find('.');
        const enforce::Class* owner = m_survey.program().findClass(name.substr(0, dot));
        return owner && dot != std::string_view::npos ? owner->member(name.substr(dot + 1)) : enforce::Member();
    }

    std::string holderClass() const
    {
        const std::string field = m_symptom.values.text("field");
        return field.substr(0, field.find('.'));
    }

    void assume(const std::string& text)
    {
        if (std::ranges::count(m_result.assumes, text) == 0)
            m_result.assumes.push_back(text);
    }

    bool is(std::string_view check) const { return m_symptom.check == check; }
    bool isAboutState() const { return is("never-agrees") || is("clients-differ") || is("joiner-replays"); }

    /// A fault that lies wholly in a dependency or in the game is not for this mod's author.
    bool isOfMod() const
    {
        const auto isMods = [this](const enforce::Source& source) {
            return source.script.get() == m_symptom.site.script && source.origin == enforce::Origin::Mod;
        };
        return (m_member && m_member.owner->origin == enforce::Origin::Mod) ||
               std::ranges::any_of(m_survey.program().sources(), isMods);
    }

    /// Whether code on that side uses the member, other than the code that only carries or updates it.
    bool isReadOn(Side side) const
    {
        const auto writes = [this](const Routine& routine) {
            return std::ranges::any_of(routine.accesses, [this](const MemberAccess& access) {
                return access.isWrite && access.member.variable == m_member.variable;
            });
        };
        return std::ranges::any_of(m_graph.accessesOf(*m_member.variable), [&](const MemberAccess* access) {
            return !access->isWrite && both(access->side(), side) != Side::Nowhere &&
                   !enforce::takesStream(*access->within->method.function) &&
                   (!writes(*access->within) || access->within->isEntry(Entry::Frame));
        });
    }

    bool isFault()
    {
        if (is("never-agrees"))
            return isFaultOfServersValue();
        if (is("clients-differ"))
            return isFaultBetweenClients();
        if (is("joiner-replays")) {
            m_result.comparison = {holderClass(), "alike", m_symptom.subject};
            return m_member && isDerived();
        }
        // A missing RplComponent is one fault, whichever call meets it.
        if ((m_symptom.values.text("reason") + m_symptom.values.text("message")).find("has no RplComponent") !=
            std::string::npos) {
            m_result.key = m_symptom.subject.substr(0, m_symptom.subject.find('.'));
            return true;
        }
        if (is("rpc-dropped") && m_symptom.values.text("reason").find("does not own") != std::string::npos) {
            const sim::survey::World::Entity* entity = entityOfSymptom();
            if (!entity || entity->host == Place::Player || entity->host == Place::Character ||
                m_survey.places().isOnPlayers(m_symptom.subject.substr(0, m_symptom.subject.find('.'))))
                return false;
            if (entity->host == Place::Entity && (entity->place->mayBeOwned || m_survey.givesEntities()))
                assume(fmt::format("that the player does not own {}", entity->name));
        }
        return true;
    }

    bool isDerived() const
    {
        return m_holderClass && std::ranges::count(m_survey.derivedMembersOf(*m_holderClass), m_member.variable) > 0;
    }

    /// Whether the routine that has written the property shows that the machines are meant to differ on it.
    bool isWrittenOnPurpose(bool isByClient) const
    {
        return std::ranges::any_of(m_graph.accessesOf(*m_member.variable), [&](const MemberAccess* access) {
            const Routine& writer = *access->within;
            if (!access->isWrite || writer.scope.script != m_symptom.site.script ||
                writer.scope.script->lineOf(access->expression->range.begin) != m_symptom.site.line())
                return false;
            // A client adapts the value to its own player, or the server has told it to.
            if (isByClient)
                return (writer.usesLocalPlayer && m_symptom.machine != "ada") ||
                       (writer.isEntry(Entry::Rpc) && writer.entry->side == Side::Owner) ||
                       findCaller(writer, enforce::staysOnObject,
                                  [](const Routine& each) { return each.isEntry(Entry::PropertyCallback); });
            // The property serves joiners alone, and each change is broadcast to the clients that are there.
            return std::ranges::count(writer.rpcs, "Broadcast", &enforce::RpcCall::receiver) > 0;
        });
    }

    /// Whether a made-up argument has been broadcast, where the game may send only what the server has already stored.
    bool mayEchoServersValue() const
    {
        const auto isServersWrite = [](const MemberAccess* access) {
            return access->isWrite && includesServer(access->side()) && !access->within->isEntry(Entry::SetUp);
        };
        return !m_draft.steps.empty() && !m_draft.steps.back().choices.empty() &&
               (m_draft.steps.back().start->how == Start::CallOnServer || m_symptom.machine != "ada") &&
               std::ranges::any_of(m_graph.accessesOf(*m_member.variable), isServersWrite);
    }

    bool isFaultOfServersValue()
    {
        if (!m_member)
            return false;
        // A client may write ahead of the server, which can then refuse a made-up request.
        const bool asksServer = std::ranges::any_of(m_draft.steps, [](const Draft::Step& step) {
            return std::ranges::any_of(step.start->code, [](const Routine* routine) {
                return routine->isEntry(Entry::Rpc) && routine->entry->side == Side::Server;
            });
        });
        const bool isWrittenByClient = m_symptom.values.text("reason").find("wrote it itself") != std::string::npos;
        if (m_symptom.machine == "ada" && isWrittenByClient && asksServer && !isDerived())
            return false;
        m_result.isHarmful = m_graph.isReadOnClients(*m_member.variable);
        const auto isClientsWrite = [](const MemberAccess* access) {
            return access->isWrite && includesClient(access->side()) &&
                   !enforce::takesStream(*access->within->method.function);
        };
        if (m_draft.steps.empty() && !isDerived() &&
            std::ranges::any_of(m_graph.accessesOf(*m_member.variable), isClientsWrite))
            assume(fmt::format("that no client writes {} for itself", m_member.variable->name));
        if (isWrittenByClient && !isDerived() && mayEchoServersValue())
            assume(
                fmt::format("that the value which is sent can differ from the server's {}", m_member.variable->name));
        if (enforce::isProperty(m_member.variable))
            return !isWrittenOnPurpose(isWrittenByClient);
        if (!isDerived())
            return m_symptom.machine != "ada" && isReadOn(Side::Client);
        m_result.comparison = {holderClass(), "same", m_symptom.subject};
        return isReadOn(Side::Client) && isReadOn(Side::Server);
    }

    bool isFaultBetweenClients()
    {
        if (m_symptom.values.text("lacks") == "call") {
            const sim::survey::World::Entity* entity = entityOfSymptom();
            if (!entity || !entity->place || !m_symptom.site.script)
                return false;
            m_result.comparison = {entity->place->classes.front(), "alike", m_symptom.values.text("field")};
            return m_survey.hasLastingEffect(*m_symptom.site.script, m_symptom.site.line());
        }
        const std::string part = m_symptom.values.text("part");
        m_result.comparison = {holderClass(), "alike",
                               m_symptom.values.text("field") + (part.empty() ? "" : '.' + part)};
        if (!m_member || isDerived())
            return false;
        const auto isForOnePlayer = [](const MemberAccess* access) {
            return access->isWrite && access->within->usesLocalPlayer && access->within->isEntry(Entry::Rpc);
        };
        if (std::ranges::any_of(m_graph.accessesOf(*m_member.variable), isForOnePlayer))
            return false;
        // An object that is made when it is first needed is only a cache.
        const auto makesIt = [](const MemberAccess* access) {
            const enforce::Expression& change = *access->expression;
            return change.kind == enforce::Expression::Assign &&
                   !enforce::takesStream(*access->within->method.function) &&
                   (change.right().kind == enforce::Expression::New ||
                    change.right().kind == enforce::Expression::Items);
        };
        if (m_symptom.values.text("value") == "null" &&
            std::ranges::any_of(m_graph.accessesOf(*m_member.variable), makesIt))
            return false;
        m_result.isHarmful = isReadOn(Side::Client);
        return m_result.isHarmful || !m_member.variable->has(enforce::modifiers::isHidden);
    }

    const sim::survey::World::Entity* entityOfSymptom() const
    {
        const bool isCharacter = m_symptom.entity.ends_with(".character");
        const auto found = std::ranges::find(m_world.entities(), isCharacter ? "ada.character" : m_symptom.entity,
                                             &sim::survey::World::Entity::name);
        return found == m_world.entities().end() ? nullptr : &*found;
    }

    bool isOfHolder(const Routine& routine) const
    {
        return m_holderClass && routine.method.owner && m_holderClass->isRelatedTo(*routine.method.owner);
    }

    /// The routines that take part in bringing the member to the clients.
    enforce::RoutineSet carriers() const
    {
        std::vector<const Routine*> found;
        for (const Routine& routine : m_graph.routines()) {
            const bool isRelated = isOfHolder(routine);
            const auto carries = [&](const MemberAccess& access) {
                const enforce::Variable* variable = access.member.variable;
                const bool isSaved = std::ranges::any_of(m_graph.accessesOf(*variable), [](const MemberAccess* other) {
                    return enforce::takesStream(*other->within->method.function);
                });
                return access.isWrite && (variable == m_member.variable || variable == m_holder.variable ||
                                          (is("clients-differ") && isRelated && isSaved));
            };
            if ((isRelated && routine.bumps) || std::ranges::any_of(routine.accesses, carries))
                found.push_back(&routine);
        }
        return reaching(found, enforce::followsAll);
    }

    /// Whether a client that ran the method would write the member for itself.
    bool mayClientWrite(const Routine& start) const
    {
        const auto isOpenToClients = [](const CallEdge& call) {
            return staysOnMachine(call) && includesClient(call.guard.side);
        };
        return findCallee(start, isOpenToClients, [this](const Routine& routine) {
            return std::ranges::any_of(routine.accesses, [this](const MemberAccess& access) {
                return access.isWrite && access.member.variable == m_member.variable &&
                       includesClient(access.guard.side);
            });
        });
    }

    /// Whether the game can do just what the step does. It notes what that assumes.
    bool isPlausible(const Start& start)
    {
        if (start.how == Start::Use)
            return true;
        // A caller that has more of this work to do does not leave it as the method alone does.
        const enforce::RoutineSet carrying = isAboutState() ? carriers() : enforce::RoutineSet();
        const auto doesNoMore = [&](const CallEdge& call) {
            const Routine& caller = *call.within;
            const auto isOtherWork = [&](const CallEdge& other) {
                return (other.callee != call.callee || other.kind == CallEdge::Rpc) && carrying.contains(other.callee);
            };
            const auto isOwnWork = [&](const MemberAccess& access) {
                return access.isWrite && (access.member.variable == m_member.variable ||
                                          access.member.variable == m_holder.variable || is("clients-differ"));
            };
            // No client has an entity that was just spawned, so each gets its state with it.
            if (isAboutState() && caller.spawns && !isOfHolder(caller))
                return false;
            return !isAboutState() ||
                   (!(caller.bumps && isOfHolder(caller)) && std::ranges::none_of(caller.calls, isOtherWork) &&
                    std::ranges::none_of(caller.accesses, isOwnWork));
        };
        const std::vector<Origin> origins = sim::survey::originsOf(*start.routine, doesNoMore);
        return start.how == Start::CallOnServer ? isPlausibleOnServer(start, origins)
                                                : isPlausibleOnClient(start, origins);
    }

    bool isPlausibleOnServer(const Start& start, std::span<const Origin> origins)
    {
        if (std::ranges::none_of(origins, enforce::includesServer, &Origin::side))
            return false;
        const auto isServersAlone = [](const Origin& origin) {
            return origin.side == Side::Server || origin.side == Side::ServerOrOwner;
        };
        const bool lacksJoiner = is("clients-differ") && m_symptom.values.text("lacks") != "change";
        // It does not matter who else runs the method if that could not hide the fault.
        if (std::ranges::any_of(origins, isServersAlone) || !isAboutState() || lacksJoiner || !m_member ||
            isDerived() || !mayClientWrite(*start.routine))
            return true;
        // Only the server may write a property, so a method that nothing calls is meant for it.
        if (enforce::isProperty(m_member.variable) && std::ranges::count(origins, Entry::Uncalled, &Origin::kind) > 0)
            return true;
        assume(fmt::format("that only the server calls {}", start.name()));
        return std::ranges::any_of(origins,
                                   [](const Origin& origin) { return origin.isGuess && includesServer(origin.side); });
    }

    bool isPlausibleOnClient(const Start& start, std::span<const Origin> origins)
    {
        const auto isPlayersOwn = [](const Origin& origin) {
            return Entry{origin.kind, origin.side}.isPlayerInput() ||
                   (origin.kind == Entry::Rpc && origin.side == Side::Owner);
        };
        if (std::ranges::any_of(origins, [&](const Origin& origin) { return isPlayersOwn(origin) && !origin.isGuess; }))
            return true;
        // Asking the server through one's own controller or character is what such a method is for.
        const Place* place = m_survey.places().of(start.className);
        const bool isOwnRequest =
            place && (place->host == Place::Player || place->host == Place::Character) && m_symptom.machine != "ada";
        if (!isOwnRequest)
            assume(fmt::format("that one client calls {}", start.name()));
        return isOwnRequest
                   ? std::ranges::any_of(origins, enforce::includesClient, &Origin::side)
                   : std::ranges::any_of(origins, [&](const Origin& origin) {
                         return origin.isGuess && (isClientOnly(origin.side) || origin.kind == Entry::Uncalled);
                     });
    }

    void doubtPlaces()
    {
        const std::size_t before = m_result.assumes.size();
        std::vector<const sim::survey::World::Entity*> entities{entityOfSymptom()};
        for (const Draft::Step& step : m_draft.steps)
            entities.push_back(step.start->isStatic() ? nullptr : m_world.entityWith(step.start->className));
        for (const sim::survey::World::Entity* entity : entities) {
            if (!entity || !entity->place)
                continue;
            if (!entity->place->guess.empty())
                assume(entity->place->guess);
            if (entity->has(m_draft.withoutReplication))
                assume(fmt::format("that {} inherits no RplComponent from an ancestor that is not here",
                                   entity->place->resource->relativePath()));
        }
        m_placesGuessed = m_result.assumes.size() - before;
    }

    const sim::survey::ModSurvey& m_survey;
    const enforce::CallGraph& m_graph;
    const Draft& m_draft;
    const Symptom& m_symptom;
    sim::survey::World m_world;
    enforce::Member m_member; ///< What the symptom is about, if that is a member.
    enforce::Member m_holder; ///< The entity's member that it is, or lies within.
    const enforce::Class* m_holderClass = m_survey.program().findClass(holderClass());
    Appraisal m_result;
    std::size_t m_placesGuessed = 0;
};

} // namespace

std::optional<Appraisal> appraise(const sim::survey::ModSurvey& survey, const Draft& draft, const Symptom& symptom)
{
    return Appraiser(survey, draft, symptom).appraise();
}

} // namespace walkerscope::hunting
