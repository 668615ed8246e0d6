"""The Lua scripts of the Redis store.

A script is not rolled back, so nothing in one may fail after its first write. Each checks its
user's rights first. A full Redis judges only the first write, and lets the later ones through.
"""

from tableref.redis_client import Lua

KEYS = ("marks", "parts", "written", "log")
"""`marks` holds the version, each version's stamp, and the receipts. `written` has the version in
which each part last changed."""
BOOKING_KEYS = ("bookings", "clients", "due")
"""`bookings` has "BYTES CLIENT" for each encounter, and `clients` their sums, with `*` for all."""

_NAMES = "local marks, parts, written, log = KEYS[1], KEYS[2], KEYS[3], KEYS[4]\n"
_BOOKING_NAMES = "local bookings, clients, due = KEYS[1], KEYS[2], KEYS[3]\n"


def _needing(*commands: str) -> str:
    """Each is a command with one blank for each argument after its key. Redis 6 cannot tell."""
    checks = (
        f"  if not redis.acl_check_cmd('{name}', KEYS[1]{', 0' * len(blanks)}) then"
        f" return redis.error_reply('NOPERM this user may not run {name}') end\n"
        for name, *blanks in map(str.split, commands)
    )
    return f"if redis.acl_check_cmd then\n{''.join(checks)}end\n"


_MAY_COMMIT = _needing("RPUSH _", "HSET _ _", "HDEL _", "ZADD _ _", "PEXPIREAT _")

_LOOK = """
local known, known_stamp, key = ARGV[1], ARGV[2], ARGV[3]
local found = redis.call('HMGET', marks, 'version', known, 'key:' .. key)
local version, in_line, receipt = found[1], found[2] == known_stamp, found[3]
if not version then return false end

local function snapshot()
  local stamp = redis.call('HGET', marks, version)
  if not in_line then return {version, stamp, receipt, 1, redis.call('HGETALL', parts)} end
  local changed = {}
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', written, '(' .. known, '+inf')) do
    changed[#changed + 1] = name
    changed[#changed + 1] = redis.call('HGET', parts, name)
  end
  return {version, stamp, receipt, 0, changed}
end
"""

LOAD = Lua(_NAMES + _LOOK + "return snapshot()")

# An urgent commit begins with a write that a full Redis takes.
COMMIT = Lua(
    _NAMES
    + _LOOK
    + "if receipt or version ~= known or not in_line then return snapshot() end\n"
    + _MAY_COMMIT
    + """
local now = tostring(version + 1)
if ARGV[8] == '1' then redis.call('HDEL', marks, '') end
redis.call('RPUSH', log, ARGV[6])
redis.call('HSET', marks, 'version', now, now, ARGV[5])
if key ~= '' then redis.call('HSET', marks, 'key:' .. key, ARGV[4]) end
for at = 9, #ARGV, 2 do
  if ARGV[at + 1] == '' then redis.call('HDEL', parts, ARGV[at])
  else redis.call('HSET', parts, ARGV[at], ARGV[at + 1]) end
  redis.call('ZADD', written, now, ARGV[at])
end
for _, name in ipairs(KEYS) do redis.call('PEXPIREAT', name, ARGV[7]) end
redis.pcall('PUBLISH', marks, now)
return 1
"""
)

# KEYS[5] holds the log of an encounter that is not yet whole.
STAGE = Lua(
    _needing("RPUSH _", "PEXPIRE _")
    + """
for at = 2, #ARGV do redis.call('RPUSH', KEYS[5], ARGV[at]) end
redis.call('PEXPIRE', KEYS[5], ARGV[1])
"""
)

CREATE = Lua(
    _NAMES
    + _MAY_COMMIT
    + _needing("UNLINK")
    + """
local expires, version, stamp, last = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
if redis.call('EXISTS', marks) == 1 then redis.call('UNLINK', KEYS[5]) return 0 end
if redis.call('LLEN', KEYS[5]) ~= version - 1 then
  return redis.error_reply('ERR part of a new log was lost')
end
if redis.acl_check_cmd and not redis.acl_check_cmd('RENAME', KEYS[5], log) then
  return redis.error_reply('NOPERM this user may not run RENAME')
end
redis.call('RPUSH', KEYS[5], last)
redis.call('RENAME', KEYS[5], log)
redis.call('UNLINK', parts, written)
for at = 5, #ARGV, 2 do redis.call('HSET', parts, ARGV[at], ARGV[at + 1]) end
redis.call('HSET', marks, 'version', version, version, stamp)
for _, name in ipairs(KEYS) do redis.call('PEXPIREAT', name, expires) end
return 1
"""
)

ENTRIES = Lua(
    _NAMES
    + """
local last, left, found = ARGV[2] - 1, tonumber(ARGV[3]), {}
for first = tonumber(ARGV[1]), last, 4 do
  for _, entry in ipairs(redis.call('LRANGE', log, first, math.min(first + 3, last))) do
    found[#found + 1], left = entry, left - #entry
    if left <= 0 then return found end
  end
end
return found
"""
)

DELETE = Lua(_NAMES + "redis.call('UNLINK', unpack(KEYS)) redis.pcall('PUBLISH', marks, '')")

SUMMARY = Lua(
    _NAMES
    + """
local version, size = redis.call('HGET', marks, 'version'), 0
if not version then return false end
for _, name in ipairs(redis.call('HKEYS', parts)) do
  size = size + redis.call('HSTRLEN', parts, name)
end
return {version, redis.call('HGET', parts, 'head'), size}
"""
)

# Its key takes it to the node that is meant. Some users may not run INFO.
MEMORY = Lua("""
local info = redis.pcall('INFO', 'memory')
return type(info) == 'string' and info or ''
""")

PROBE = Lua(_MAY_COMMIT + "redis.call('RPUSH', KEYS[1], '') redis.call('PEXPIREAT', KEYS[1], 1)")

_BOOKED = """
local id, size, client = ARGV[1], 0, ARGV[2]
local booking = redis.call('HGET', bookings, id)
if booking then size, client = string.match(booking, '^(%d+) (.*)$') end

local function add(amount)
  for _, name in ipairs({'*', client}) do
    if redis.call('HINCRBY', clients, name, string.format('%d', amount)) <= 0 then
      redis.call('HDEL', clients, name)
    end
  end
end
"""
_MAY_BOOK = _needing("HSET _ _", "HDEL _", "HINCRBY _ _", "ZADD _ _", "ZREM _")

BOOK = Lua(
    _BOOKING_NAMES
    + _MAY_BOOK
    + _BOOKED
    + """
local growth = ARGV[3] - size
if growth > 0 then
  local all, own = unpack(redis.call('HMGET', clients, '*', client))
  if client ~= '' and (own or 0) + growth > tonumber(ARGV[6]) then return 'client' end
  if (all or 0) + growth > tonumber(ARGV[5]) then return 'store' end
  redis.call('HSET', bookings, id, ARGV[3] .. ' ' .. client)
  add(growth)
end
redis.call('ZADD', due, ARGV[4], id)
"""
)

RELEASE = Lua(
    _BOOKING_NAMES
    + _MAY_BOOK
    + _BOOKED
    + """
redis.call('ZREM', due, id)
if booking then redis.call('HDEL', bookings, id) add(-size) end
"""
)
