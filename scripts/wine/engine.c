/* An external engine for the tests: it runs `hindsight uci` as a child, and then hangs, so that it has to be killed. */
#include <process.h>
#include <windows.h>

int main(void) {
  _spawnl(_P_WAIT, HINDSIGHT, "hindsight", "uci", NULL);
  Sleep(INFINITE);
}
