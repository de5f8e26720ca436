#include "tests/support/WindowManager.h"

#include "protocol/base/Error.h"

namespace walkerscope::test {

WindowManager::WindowManager()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"})
        environment.insert(name, m_home.path());
    m_process.setProcessEnvironment(environment);
    m_process.start("openbox", {"--sm-disable", "--startup", "echo ready"});
    QByteArray said;
    while (!said.contains("ready") && m_process.waitForReadyRead(60'000))
        said += m_process.readAllStandardOutput();
    if (!said.contains("ready"))
        throw Error("openbox did not start: " + m_process.errorString().toStdString());
}

WindowManager::~WindowManager()
{
    m_process.terminate();
    m_process.waitForFinished();
}

} // namespace walkerscope::test
