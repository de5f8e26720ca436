#include "sim/scenario/BuiltIns.h"
#include "tests/sim/Scene.h"
#include "tests/support/Main.h"

#include <fmt/format.h>

namespace walkerscope::test::loadoutTest {

namespace {

const std::string parked = "walker.atlas.parked=true";

Step setModule(double at, int hardpoint, int index)
{
    return {at, "set_module", fmt::format("hardpoint = {}, index = {}", hardpoint, index)};
}

/// The chain gun has index 2, and takes 4 s.
Step fitChainGun(double at, int hardpoint = 0)
{
    return {at, "swap", fmt::format("hardpoint = {}, module = 'chain-gun'", hardpoint)};
}

} // namespace

class LoadoutTest : public QObject {
    Q_OBJECT

private slots:
    void theWordHasFiveBitsForEachHardpoint()
    {
        const Scene scene(0, {}, {"walker.atlas.loadout=[3, 1, 2, 4, 17]"});
        QCOMPARE(scene.on("c1").text("loadout.word", 0), "17958947");
        QCOMPARE(scene.on("c1").number("loadout.mounted.4", 0), 17);
        QCOMPARE(scene.on("c1").number("loadout.payload", 0), 4.5 + 3 + 3.5 + 4 + 2.5);
    }

    void topSpeedFallsWithPayload_data()
    {
        QTest::addColumn<double>("payload");
        QTest::addColumn<double>("speed");
        QTest::newRow("empty") << 0.0 << 60.0;
        QTest::newRow("not yet heavy") << 20.0 << 40.0;
        QTest::newRow("heavy") << 20.5 << 29.625;
        QTest::newRow("floor, then heavy") << 58.0 << 3.75;
    }

    void topSpeedFallsWithPayload()
    {
        QFETCH(double, payload);
        QFETCH(double, speed);
        const std::string module =
            fmt::format("module=[{{id = 'm', class = 'arm', index = 1, weight_t = {}, swap_s = 1}}]", payload);
        QCOMPARE(Scene(0, {}, {module, "walker.atlas.loadout=[1]"}).server().number("loadout.topSpeed", 0), speed);
    }

    void theSetterClearsItsSlotAndDoesNotMask()
    {
        const Scene scene(2, {setModule(0.5, 0, 32), setModule(1, 1, 2), setModule(1.5, 3, -1)});
        QCOMPARE(scene.server().each("loadout.set", "before"), "0 32 64");
        QCOMPARE(scene.server().each("loadout.set", "after"), "32 64 -32704");
        QCOMPARE(scene.server().number("loadout.mounted.1", 30), 1);
    }

    void anIndexWithNoModuleMountsNothing()
    {
        const Scene scene(2, {setModule(1, 0, 31)}, {"walker.atlas.loadout=[3]"});
        QCOMPARE(scene.on("c1").changes("loadout.word"), "3 31");
        QCOMPARE(scene.on("c1").changes("loadout.mounted.0"), "3 0");
        QCOMPARE(scene.on("c1").changes("loadout.payload"), "4.5 0");
    }

    void everyMachineRebuildsOnlyTheDifference()
    {
        const Scene scene(2, {setModule(1, 1, 4)}, {"walker.atlas.loadout=[3, 1, 2, 4, 17]"});
        for (const char* machine : {"server", "c1"}) {
            QCOMPARE(scene.on(machine).each("module.removed", "module"), "pulse-laser");
            QCOMPARE(scene.on(machine).each("module.spawned", "module"), "siege-cannon");
            QCOMPARE(scene.on(machine).each("weapons.rescanned", "hardpoint"), "1");
        }
    }

    void aLaterSpawnCancelsNoScan()
    {
        const Scene scene(2, {setModule(1, 0, 1), setModule(1, 1, 1), setModule(1.2, 0, 2), setModule(1.3, 1, 0)});
        QCOMPARE(scene.server().ticks("weapons.rescanned"), Ticks({84, 84, 96}));
        QCOMPARE(scene.server().each("weapons.rescanned", "weapon"), "true false true");
        QCOMPARE(scene.server().spans("loadout.weapons", "1"), "84-120");
    }

    void anEarlierScanCanMeetAModuleInItsFirstTick()
    {
        const Scene scene = Scene::fromCase("two-scans");
        QCOMPARE(scene.server().ticks("weapons.rescanned"), Ticks({84, 108}));
        QCOMPARE(scene.server().each("weapons.rescanned", "muzzle.x"), "0 -3");
    }

    void aHardenedRescanWaitsForTheHardpointsLatestSpawn()
    {
        const Scene scene(2, {setModule(1, 0, 1), setModule(1, 1, 1), setModule(1.2, 0, 2)}, {hardened});
        QCOMPARE(scene.server().ticks("weapons.rescanned"), Ticks({84, 96}));
        QCOMPARE(scene.server().changes("loadout.weapons"), "0 2 3");
        QCOMPARE(Scene::fromCase("two-scans", {hardened}).server().ticks("weapons.rescanned"), Ticks{108});
    }

    void aSwapIsRefusedForTheFirstReasonThatApplies_data()
    {
        QTest::addColumn<int>("faults");
        int faults = 6;
        for (const char* reason : {"seat", "wrecked", "not-parked", "no-depot", "class", "busy"})
            QTest::newRow(reason) << faults--;
    }

    void aSwapIsRefusedForTheFirstReasonThatApplies()
    {
        QFETCH(int, faults);
        std::vector<Step> steps{fitChainGun(0.2)};
        if (faults >= 3)
            steps.push_back({0.4, "teleport", "position = [61, 0, 0]"});
        if (faults >= 4)
            steps.push_back({0.5, "unpark"});
        if (faults >= 5)
            steps.push_back({0.5, "destroy"});
        steps.push_back({1, "swap",
                         fmt::format("hardpoint = 0, module = '{}', client = '{}'",
                                     faults >= 2 ? "radar-mast" : "autocannon", faults >= 6 ? "c2" : "c1")});
        const Scene scene(2, steps, {parked, "walker.atlas.commander=c1", "walker.atlas.gunner=c2"});
        QCOMPARE(scene.server().each("swap.refused", "reason"), QTest::currentDataTag());
        QCOMPARE(scene.server().changes("loadout.swapCounter.0"), "0 1");
    }

    void theNearestDepotCountsUpToItsRange()
    {
        const Scene scene(1, {fitChainGun(0.5)}, {parked, "depot=[{position = [900, 0, 0]}, {position = [0, 0, 50]}]"});
        QCOMPARE(scene.server().only("swap.started").number("depotDistance"), 50);
        QCOMPARE(Scene(1, {fitChainGun(0.5)}, {parked, "depot=[]"}).server().each("swap.refused", "reason"),
                 "no-depot");
    }

    void eachMachineRunsItsOwnBarForTheSwapTime()
    {
        const Scene scene(7, {fitChainGun(1), fitChainGun(2, 1)}, {parked, "client.c2.latency_ms=200"});
        QCOMPARE(scene.server().ticks("swap.finished"), Ticks({300, 360}));
        QCOMPARE(scene.server().spans("loadout.word", "2"), "300-359");
        QCOMPARE(scene.server().spans("loadout.swapProgress.0", "0"), "0-59 300-420");
        QCOMPARE(scene.on("c2").spans("loadout.swapProgress.0", "0"), "0-71 312-420");
        QCOMPARE(scene.on("c2").number("loadout.swapProgress.0", 191), 0.5);
        QCOMPARE(scene.on("c2").spans("loadout.pending.0", "2"), "72-420");
    }

    void unparkingOrDyingCancelsASwap_data()
    {
        QTest::addColumn<QString>("verb");
        QTest::newRow("not-parked") << "unpark";
        QTest::newRow("wrecked") << "destroy";
    }

    void unparkingOrDyingCancelsASwap()
    {
        QFETCH(QString, verb);
        const Scene scene(6, {fitChainGun(1), {2, verb.toStdString()}}, {parked});
        QCOMPARE(scene.server().only("swap.cancelled").text("reason"), QTest::currentDataTag());
        QCOMPARE(scene.server().changes("loadout.word"), "0");
        QCOMPARE(scene.on("c1").spans("loadout.swapProgress.0", "0"), "0-62 123-360");
    }

    void aHardenedCopyShowsARunningSwapAtItsTrueProgress()
    {
        const Scene mended(6, {fitChainGun(1)}, {parked, "client.c2.join=3", hardened});
        QCOMPARE(mended.on("c2").number("loadout.swapProgress.0", 183),
                 mended.server().number("loadout.swapProgress.0", 180));
        QCOMPARE(mended.on("c2").spans("loadout.swapProgress.0", "0"), "303-360");
        const Scene published(6, {fitChainGun(1)}, {parked, "client.c2.join=3"});
        COMPARE_NEAR(published.on("c2").number("loadout.swapProgress.0", 183), 0, 0.01);
    }

    void aHardenedCopyShowsNoCancelledSwap()
    {
        const Scene scene(4, {fitChainGun(1), {1.5, "unpark"}, {2, "park"}}, {parked, "client.c2.join=3", hardened});
        QCOMPARE(scene.on("c2").changes("loadout.swapProgress.0"), "0");
    }

    void theCatalogueHasEveryKindOfModuleInBothShapes()
    {
        const auto& modules = sim::builtInCatalogue().modules;
        QCOMPARE_GE(modules.size(), 30);
        for (const ModuleKind kind : {ModuleKind::Passive, ModuleKind::Gun, ModuleKind::Laser, ModuleKind::Rocket})
            QCOMPARE_GT(std::ranges::count(modules, kind, &Module::kind), 0);
        for (const Module& module : modules) {
            QVERIFY(!module.rightShape.empty());
            QCOMPARE(module.leftShape.back().centre.x, -module.rightShape.back().centre.x);
        }
    }
};

WALKERSCOPE_TEST(LoadoutTest)

} // namespace walkerscope::test::loadoutTest

#include "LoadoutTest.moc"
