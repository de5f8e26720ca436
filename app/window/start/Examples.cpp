#include "app/window/start/Examples.h"

#include "app/window/shell/MainWindow.h"
#include "app/window/start/Installation.h"
#include "sim/scenario/BuiltIns.h"

#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>

namespace walkerscope::ui {

namespace {

class BallGame : public QProcess {
public:
    explicit BallGame(MainWindow& window) : QProcess(&window), m_window(window)
    {
        connect(this, &QProcess::readyReadStandardOutput, this, &BallGame::readAddresses);
        connect(this, &QProcess::errorOccurred, this, [this] { fail(errorString()); });
        connect(this, &QProcess::finished, this, [this] { fail(QString::fromUtf8(readAllStandardError()).trimmed()); });
        const QString anyPort = "tcp://127.0.0.1:*";
        start(ballGameProgram(), {m_profile, anyPort, anyPort, anyPort});
    }

    ~BallGame() override
    {
        disconnect();
        kill();
        waitForFinished();
    }

private:
    static constexpr std::size_t machineCount = 3;

    void readAddresses()
    {
        static const QRegularExpression address("tcp://[0-9.:]+");
        while (canReadLine() && m_addresses.size() < machineCount) {
            m_addresses.push_back(address.match(QString::fromUtf8(readLine())).captured().toStdString());
            if (m_addresses.size() == machineCount)
                m_window.notices().attempt([this] { attach(); });
        }
    }

    void attach()
    {
        LiveInput input = connectInput(m_addresses, {.profile = m_profile.toStdString()});
        input.name = "the ball game";
        setParent(&m_window.open(std::move(input)));
    }

    void fail(const QString& reason)
    {
        if (m_addresses.size() < machineCount)
            m_window.notices().complain("The ball game (" + program() + ") did not start: " + reason);
        disconnect();
        deleteLater();
    }

    MainWindow& m_window;
    QString m_profile = examplesFolder() + "/ball-game/profile.toml";
    std::vector<std::string> m_addresses;
};

void copyMissingFiles(const QString& from, const QString& to)
{
    if (!QFileInfo(from).isDir())
        throw Error(fmt::format("the example is not installed: {} is missing", from.toStdString()));
    for (QDirIterator files(from, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString source = files.next();
        const QString copy = to + source.mid(from.size());
        if (QFileInfo::exists(copy))
            continue;
        QDir().mkpath(QFileInfo(copy).path());
        constexpr std::size_t largestFile = std::size_t{1} << 20;
        writeFileWhole(copy.toStdString(), readFile(source.toStdString(), largestFile));
    }
}

} // namespace

void openBuiltIn(MainWindow& window, const char* scenario)
{
    window.openLater([example = *sim::findBuiltIn(scenario)] {
        return readScenarioInput({std::string(example.text), std::string(example.name)});
    });
}

void openBallGame(MainWindow& window)
{
    new BallGame(window);
}

void openExampleMod(MainWindow& window)
{
    window.openLater([from = examplesFolder(), to = qs((window.cache().parent_path() / "examples").string())] {
        for (const char* folder : {"/walker-mod", "/enforce"})
            copyMissingFiles(from + folder, to + folder);
        return readInput((to + "/walker-mod/walker.toml").toStdString());
    });
}

} // namespace walkerscope::ui
