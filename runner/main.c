#include "runner/cli/commands.h"

int main(int count, char **arguments)
{
    return (int)run_command_line(count, arguments);
}
