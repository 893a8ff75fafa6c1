-- Every change to a job, each one atomic. ARGV holds an operation's name, its argument as JSON, and any results, each
-- after its index.
--
--   matein:jobs, :open, :ended      job ids, by the time of acceptance, acceptance and ending
--   matein:totals                   counters of the whole service
--   matein:idempotency              Idempotency-Key -> job id
--   matein:staged, :deleted         ids of uploads in progress; a mark that Redis's file holds a deleted job
--   matein:tickets                  JOB-LANE-TASK-SERIAL for every task that RQ should have
--   matein:job:ID                   the job's fields and counts
--   matein:job:ID:tasks             task id -> the task
--   matein:job:ID:waiting:LANE      ids of the tasks that have no ticket yet
--   matein:job:ID:queued:LANE       the tickets that no worker has begun
--   matein:job:ID:progress          task id -> the bounds of its running search
--   matein:job:ID:parts             INDEX.PART -> what that part of a split puzzle has found
--   matein:job:ID:positions         position -> the first record that has it
--   matein:job:ID:results           index -> result
--   matein:job:ID:label:LABEL       a bit for every result with that status or finding
--
-- A full Redis refuses a script only at its first write, so none of these is ever left half done.

local LANES = { 'quick', 'medium', 'deep' }
-- RQ gets only so many of a job's tasks at a time, so jobs take turns whatever their size.
local MOST_QUEUED = { quick = 2, medium = 1, deep = 1 }
local SMALL_BYTES = 2048
local call = redis.call
local clock = call('TIME')
local now = clock[1] + clock[2] / 1e6
local issued = {} -- for the caller to queue in RQ
local operations = {}

local function key(job, part)
  return 'matein:job:' .. job .. (part and ':' .. part or '')
end

local function announce(job)
  call('PUBLISH', 'matein:changes', job)
end

local function new_ticket(job, lane, task)
  local ticket = table.concat({ job, lane, (task:gsub('%.', '_')), call('HINCRBY', 'matein:totals', 'turns', 1) }, '-')
  call('SADD', 'matein:tickets', ticket)
  return ticket
end

local function parse(ticket)
  return string.match(ticket:gsub('_', '.'), '^(.-)%-(.-)%-(.-)%-')
end

local function issue_tickets(job)
  for _, lane in ipairs(LANES) do
    local waiting, queued = key(job, 'waiting:' .. lane), key(job, 'queued:' .. lane)
    while call('EXISTS', waiting) == 1 and call('SCARD', queued) < MOST_QUEUED[lane] do
      local ticket = new_ticket(job, lane, call('ZPOPMIN', waiting)[1])
      call('SADD', queued, ticket)
      table.insert(issued, { lane, ticket })
    end
  end
end

local function add_tasks(job, tasks)
  for _, task in ipairs(tasks) do
    call('HSET', key(job, 'tasks'), task.id, task.body)
    call('ZADD', key(job, 'waiting:' .. task.lane), task.rank, task.id)
  end
end

local function is_open(job)
  return call('ZSCORE', 'matein:open', job) ~= false
end

local function close(job, status)
  local counts = call('HMGET', key(job), 'total', 'done')
  call('ZREM', 'matein:open', job)
  call('ZADD', 'matein:ended', now, job)
  call('HINCRBY', 'matein:totals', 'open', counts[2] - counts[1])
  call('HSET', key(job), 'status', status, 'ended', now)
  call('UNLINK', key(job, 'tasks'), key(job, 'progress'), key(job, 'parts'))
  for _, lane in ipairs(LANES) do
    for _, ticket in ipairs(call('SMEMBERS', key(job, 'queued:' .. lane))) do
      call('SREM', 'matein:tickets', ticket)
    end
    call('UNLINK', key(job, 'waiting:' .. lane), key(job, 'queued:' .. lane))
  end
end

local function add_label(job, label, indexes)
  local arguments = {}
  for _, index in ipairs(indexes) do
    for _, word in ipairs({ 'SET', 'u1', index, 1 }) do
      table.insert(arguments, word)
    end
  end
  call('BITFIELD', key(job, 'label:' .. label), unpack(arguments))
  call('HINCRBY', key(job), 'count:' .. label, #indexes)
end

-- Results come in any order, so the record that seemed the first with its position may turn out a duplicate.
local function note_positions(job, entries)
  local positions, duplicates = key(job, 'positions'), {}
  for _, entry in ipairs(entries) do
    local position, index = entry[1], entry[2]
    local first = tonumber(call('HGET', positions, position))
    if not first or index < first then
      call('HSET', positions, position, index)
    end
    duplicates[#duplicates + 1] = first and math.max(index, first)
  end
  if #duplicates > 0 then
    add_label(job, 'finding:duplicate', duplicates)
  end
end

local function add_results(job, completion)
  local count = (#ARGV - 2) / 2
  call('HSET', key(job, 'results'), unpack(ARGV, 3))
  for i = 4, #ARGV, 2 do
    if #ARGV[i] > SMALL_BYTES then
      call('HSET', key(job), 'results', 'bulky')
      break
    end
  end
  for label, indexes in pairs(completion.labels) do
    add_label(job, label, indexes)
  end
  note_positions(job, completion.positions)
  for name, amount in pairs(completion.totals) do
    call('HINCRBY', 'matein:totals', name, amount)
  end
  call('HINCRBY', 'matein:totals', 'open', -count)
  if call('HINCRBY', key(job), 'done', count) == tonumber(call('HGET', key(job), 'total')) then
    close(job, 'done')
  end
end

-- The helpers of a split puzzle have the ids INDEX.PART, and are needed for as long as the task INDEX is open.
local function is_needed(job, task)
  return call('HEXISTS', key(job, 'tasks'), string.match(task, '^%d+')) == 1
end

local function is_good(ticket)
  local job, _, task = parse(ticket)
  return call('SISMEMBER', 'matein:tickets', ticket) == 1 and is_needed(job, task)
end

-- Holds tasks of an upload that is still being read. They vanish unless `accept` follows.
function operations.stage(upload)
  call('SADD', 'matein:staged', upload.job)
  add_tasks(upload.job, upload.tasks)
  call('EXPIRE', key(upload.job, 'tasks'), upload.seconds)
  call('EXPIRE', key(upload.job, 'waiting:quick'), upload.seconds)
end

function operations.recall(request)
  local job = request.idempotency and call('HGET', 'matein:idempotency', request.idempotency)
  if job then
    return call('HGET', key(job), 'digest') == request.digest and { job = job } or { refusal = 'key_reused' }
  end
end

function operations.accept(upload)
  local job, fields = upload.job, upload.fields
  local earlier = operations.recall(fields)
  if earlier then
    return earlier
  elseif call('EXISTS', key(job)) == 1 then -- sent again after a broken connection
    return { job = job }
  elseif call('HLEN', key(job, 'tasks')) ~= upload.staged then
    return { refusal = 'staging_lost' }
  elseif (call('HGET', 'matein:totals', 'open') or 0) + fields.total > upload.max_queued then
    return { refusal = 'queue_full' }
  end
  call('HSET', key(job), 'status', 'queued', 'done', 0, 'results', 'small', 'created', now)
  for name, value in pairs(fields) do
    call('HSET', key(job), name, value)
  end
  call('PERSIST', key(job, 'tasks'))
  call('PERSIST', key(job, 'waiting:quick'))
  call('ZADD', 'matein:jobs', now, job)
  call('ZADD', 'matein:open', now, job)
  call('HINCRBY', 'matein:totals', 'open', fields.total)
  if fields.idempotency then
    call('HSET', 'matein:idempotency', fields.idempotency, job)
  end
  add_tasks(job, upload.tasks)
  issue_tickets(job)
  issued[1][1] = 'new'
  return { job = job }
end

function operations.discard(upload)
  call('SREM', 'matein:staged', upload.job)
  if call('EXISTS', key(upload.job)) == 0 then
    call('DEL', key(upload.job, 'tasks'), key(upload.job, 'waiting:quick'))
  end
end

function operations.begin(turn)
  local job, lane = parse(turn.ticket)
  if call('SREM', key(job, 'queued:' .. lane), turn.ticket) == 1 and is_open(job) then
    call('HSET', key(job), 'status', 'running')
    issue_tickets(job)
  end
  return is_good(turn.ticket)
end

function operations.report(turn)
  local job, _, task = parse(turn.ticket)
  if is_good(turn.ticket) and turn.progress ~= cjson.null then
    redis.pcall('HSET', key(job, 'progress'), task, turn.progress) -- a search goes on though Redis is full
    announce(job)
  end
  return is_good(turn.ticket)
end

function operations.renew(turn)
  return call('SREM', 'matein:tickets', turn.ticket) == 1 and new_ticket(parse(turn.ticket))
end

-- Tells the other parts of a split puzzle what one has found.
function operations.post(news)
  if is_needed(news.job, news.part) then
    call('HSET', key(news.job, 'parts'), news.part, news.result)
  end
end

-- Replaces a task by its results and by new tasks for what is left.
function operations.finish(completion)
  local job, _, task = parse(completion.ticket)
  if call('SREM', 'matein:tickets', completion.ticket) == 0 or not is_open(job) then
    return
  end
  call('HDEL', key(job, 'tasks'), task)
  call('HDEL', key(job, 'progress'), task)
  add_tasks(job, completion.tasks)
  if #ARGV > 2 then
    add_results(job, completion)
  end
  issue_tickets(job)
  announce(job)
  return not is_open(job)
end

-- Open jobs that earlier releases stored have a turn for each lane in which tasks wait, and leases on the others.
function operations.migrate()
  local jobs = {}
  for _, lease in ipairs(call('ZRANGE', 'matein:leases', 0, -1)) do
    local job, lane, task = string.match(lease, '^(%S+) (%S+) (%S+)')
    if is_open(job) then
      call('ZADD', key(job, 'waiting:' .. lane), string.match(task, '^%d+'), task)
      jobs[job] = true
    end
  end
  for _, lane in ipairs(LANES) do
    for _, job in ipairs(call('HKEYS', 'matein:turns:' .. lane)) do
      jobs[job] = true
    end
    call('UNLINK', 'matein:turns:' .. lane)
  end
  for job in pairs(jobs) do
    call('UNLINK', key(job, 'crashes'))
    issue_tickets(job)
  end
  call('UNLINK', 'matein:leases', 'matein:workers')
end

function operations.cancel(request)
  if is_open(request.job) then
    close(request.job, 'cancelled')
    announce(request.job)
  end
end

function operations.delete(request)
  local job = request.job
  operations.cancel(request)
  for _, field in ipairs(call('HKEYS', key(job))) do
    local label = string.match(field, '^count:(.+)')
    if label then
      call('UNLINK', key(job, 'label:' .. label))
    end
  end
  local idempotency = call('HGET', key(job), 'idempotency')
  if idempotency then
    call('HDEL', 'matein:idempotency', idempotency)
  end
  call('ZREM', 'matein:jobs', job)
  call('ZREM', 'matein:ended', job)
  call('UNLINK', key(job), key(job, 'results'), key(job, 'positions'))
  if request.purge then
    call('SET', 'matein:deleted', 1)
  end
end

local reply = operations[ARGV[1]](cjson.decode(ARGV[2]))
return cjson.encode({ reply = reply, issued = #issued > 0 and issued or nil })
