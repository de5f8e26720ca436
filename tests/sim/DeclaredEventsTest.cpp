#include "protocol/model/CommonEvents.h"
#include "protocol/model/KindDescription.h"
#include "sim/scenario/BuiltIns.h"
#include "tests/support/Main.h"
#include "tests/support/TestRun.h"

namespace walkerscope::test::declaredEventsTest {

class DeclaredEventsTest : public QObject {
    Q_OBJECT

private slots:
    void theSimulationGivesOnlyDeclaredValues()
    {
        QSet<QString> undeclared;
        const auto look = [&undeclared](const TestRun& run) {
            for (const Frame& frame : run.frames) {
                for (const Event& event : frame.events) {
                    const EventKind* kind = findEventKind(event.kind).event;
                    for (const auto& [name, value] : event.values) {
                        // An input has the keys of its action.
                        if (!kind || (*kind != commonEvents.input && !kind->hasValue(name.substr(0, name.find('.')))))
                            undeclared.insert(text(event.kind + ' ' + name));
                    }
                }
            }
        };
        for (const sim::BuiltInScenario& scenario : sim::builtInScenarios()) {
            if (scenario.name != "sandbox")
                look(TestRun(std::string(scenario.name)));
        }
        for (std::uint64_t seed = 1; seed <= 30; ++seed)
            look(TestRun::random(seed, {}));
        QVERIFY2(undeclared.isEmpty(), qPrintable(undeclared.values().join(", ")));
    }
};

WALKERSCOPE_TEST(DeclaredEventsTest)

} // namespace walkerscope::test::declaredEventsTest

#include "DeclaredEventsTest.moc"
