#pragma once

#include "protocol/model/CommonEvents.h"
#include "sim/scripted/world/Copy.h"
#include "sim/scripted/world/Run.h"

namespace walkerscope::sim::scripted {

class PrintedRecords;

/// Why a script is running.
struct Activity {
    EventId cause{};
    Tick root = 0;               ///< As UnderWay has it.
    bool isRoutine = false;      ///< A frame event or a repeating timer, whose events are not repeated in each tick.
    bool runsEverywhere = false; ///< A user action that is broadcast.
    /// The methods of the last few timers that led to it, the latest first.
    std::array<const enforce::Function*, 4> timers{};
};

/// The server or a client: its interpreter, its copies of the entities, its timers, and its events.
class Machine : public enforce::Host, private enforce::Tracer {
public:
    struct Timer {
        enforce::FunctionRef function;
        enforce::Arguments arguments;
        double due = 0; ///< In milliseconds of the run.
        std::int32_t delay = 0;
        bool repeats = false;
        Activity activity{};
        Tick setAt = 0;
    };

    Machine(Run& run, std::string name);
    ~Machine() override;

    Run& run() const { return m_run; }
    const ScriptedScenario& scenario() const { return m_run.scenario; }
    const std::string& name() const { return m_name; }
    bool isServer() const { return m_isServer; }
    /// 0 on a dedicated server.
    std::int32_t playerId() const { return scenario().playerId(m_name); }
    Tick startedAt() const { return m_startedAt; }
    enforce::Interpreter& interpreter() { return m_interpreter; }
    const enforce::Interpreter& interpreter() const { return m_interpreter; }
    Activity& activity() { return m_activity; }
    std::uint64_t eventCount() const { return m_counter; }

    // Machine.cpp

    /// Does work that runs scripts. A script's error ends the work and becomes an event; any other fault stops the run.
    void enter(Activity activity, const std::function<void()>& work);
    /// None if the object has no such method, or one that does nothing. With `onlyUsers`, also if it is the game's.
    std::optional<enforce::ScriptValue> call(enforce::Object& object, std::string_view method,
                                             enforce::Arguments arguments, bool onlyUsers = false);
    /// The one object of a class such as PlayerManager.
    enforce::Object* singleton(std::string_view className);

    /// Its cause is that of the activity, and it has the file and line of `site`, if that is given.
    EventId note(const EventKind& kind, EntityId entity, Values values, enforce::Site site = {});
    EventId noteAfter(EventId cause, const EventKind& kind, EntityId entity, Values values, enforce::Site site = {});
    /// Like note(), but leaves out what a routine does at one line in tick after tick.
    EventId noteInStreak(Streak& streak, const EventKind& kind, EntityId entity, const std::function<Values()>& values,
                         enforce::Site site);
    Streak& streakAt(enforce::Site site) { return m_streaks[{site.script, site.byte}]; }
    /// That whose script is running; noEntity if there is none.
    EntityId presentEntity() const;

    // Entities.cpp

    /// Null if the machine has none.
    Copy* copy(EntityId entity) const
    {
        return entity >= 1 && entity <= m_copies.size() ? m_copies[entity - 1].get() : nullptr;
    }
    const std::vector<std::unique_ptr<Copy>>& copies() const { return m_copies; }
    bool owns(const Copy& copy) const { return copy.owner == (m_isServer ? "" : m_name); }
    /// Makes its objects, and runs their constructors, OnPostInit and EOnInit. `prepare` comes before all scripts.
    Copy& build(EntityId entity, const std::any& bodySample, const std::function<void(Copy&)>& prepare);
    /// Once no script is running.
    void remove(Copy& copy, const EventId& cause);
    /// What last removed its copy.
    EventId removalOf(EntityId entity) { return m_removals[entity]; }
    void setOwner(Copy& copy, std::string owner);
    enforce::Object* standIn(Copy& copy, std::string_view className);
    /// Null if it has none of that class.
    enforce::Object* componentOf(Copy& copy, const enforce::RunType& type);
    /// A value of a scenario's, as a variable of that type is to have it.
    enforce::ScriptValue valueOf(const toml::node& node, const enforce::RunType* type);
    void runFrameEvents();
    void stepBodies();

    // CallQueue.cpp

    const std::vector<Timer>& timers() const { return m_timers; }
    void callLater(const enforce::FunctionRef& function, std::int32_t delay, bool repeats,
                   enforce::Arguments arguments);
    void removeTimers(const enforce::ScriptValue& function);
    void runTimers();

    // Recording.cpp

    /// Sets a property as replication does, which is no write of a script's.
    void land(Item& item, const Property& property, const enforce::ScriptValue& value, const EventId& event);
    /// The tick's frame. Unless it is to be `whole`, it has only the entities that have changed.
    void record(Frame& frame, bool whole);

    // Host
    std::optional<enforce::ScriptValue> answer(std::string_view name, const enforce::RunType* type,
                                               const enforce::RunType* result) override;
    bool assumeExists(std::string_view source) override;
    bool mayExistUnseen(const enforce::RunType& type) override;
    Random& random() override { return m_random; }
    void onEngineCall(std::string_view name, std::span<const enforce::ScriptValue> arguments) override;
    void onPrint(const std::string& text) override;
    void onWrite(enforce::Object& object, const enforce::Field& field, bool changed) override;
    void onEnter(const enforce::Callable& callable) override;
    bool onDelete(enforce::Object& object) override;

private:
    void onStatement(const enforce::Interpreter& interpreter) override;
    void handle(const enforce::Fault& fault);
    enforce::Ref makeItem(Copy& copy, std::size_t place);
    void setAttributes(enforce::Object& object);
    void initialise(Copy& copy);
    void removeDoomed();
    void noteWrite(Item& item, std::size_t member, enforce::Site site);
    /// Of containers and objects that members lead to.
    void noteDeepWrites();
    /// A player's controller or character to which nothing has been added. It is not recorded.
    bool isBare(EntityId entity) const;
    void recordMembers(const Copy& copy, State& state);
    /// Notes a run.incomplete event, once for each message.
    void warnOnce(const std::string& message);

    Run& m_run;
    std::string m_name;
    bool m_isServer;
    Tick m_startedAt;
    Random m_random;
    enforce::Interpreter m_interpreter; ///< All below that holds a reference must go first.
    std::unique_ptr<Bodies> m_bodies;
    std::vector<std::unique_ptr<Copy>> m_copies; ///< By id, from 1.
    std::vector<std::pair<EntityId, EventId>> m_doomed;
    std::map<EntityId, EventId> m_removals;
    std::map<std::string_view, enforce::Ref> m_singletons;
    std::vector<Timer> m_timers;
    std::unique_ptr<PrintedRecords> m_printed;

    Activity m_activity;
    int m_depth = 0; ///< Of enter().
    std::uint64_t m_counter = 0;
    std::uint64_t m_changesNoted = 0;
    std::vector<Event> m_events;
    std::vector<EntityId> m_gone;
    std::set<std::string> m_warnings;
    std::map<std::pair<const enforce::Script*, std::uint32_t>, Streak> m_streaks;
};

/// Null for an object that is no part of an entity.
inline Item* itemOf(const enforce::Object* object)
{
    return object ? object->attached<Item>() : nullptr;
}

/// With commas between them.
std::string listed(std::span<const enforce::ScriptValue> values);

} // namespace walkerscope::sim::scripted
