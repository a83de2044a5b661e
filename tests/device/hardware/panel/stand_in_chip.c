/* A GPIO chip for LD_PRELOAD: it answers the system calls that the real lgpio makes, and touches no device. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LINES 54
int levels[LINES], rises[LINES]; /* the test reads these */
static __u64 flags[LINES];
static int line_of[4096];

int open(const char *path, int how, ...) {
    va_list rest;
    va_start(rest, how);
    int mode = va_arg(rest, int);
    va_end(rest);
    return strncmp(path, "/dev/gpiochip", 13) ? syscall(SYS_openat, AT_FDCWD, path, how, mode) : eventfd(0, 0);
}

int open64(const char *path, int how, ...) __attribute__((alias("open")));

int ioctl(int descriptor, unsigned long request, void *argument) {
    struct gpiochip_info *chip = argument;
    struct gpio_v2_line_info *info = argument;
    struct gpio_v2_line_request *claim = argument;
    struct gpio_v2_line_values *values = argument;
    int line = line_of[descriptor % 4096];
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *chip = (struct gpiochip_info){"gpiochip0", "pinctrl-rp1", LINES};
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = flags[info->offset];
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        claim->fd = eventfd(0, 0);
        line = line_of[claim->fd % 4096] = claim->offsets[0];
        flags[line] = claim->config.flags;
        levels[line] = !!(flags[line] & GPIO_V2_LINE_FLAG_BIAS_PULL_UP);
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        rises[line] += (values->bits & 1) && !levels[line];
        levels[line] = values->bits & 1;
        return 0;
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        values->bits = levels[line];
        return 0;
    }
    return syscall(SYS_ioctl, descriptor, request, argument);
}
