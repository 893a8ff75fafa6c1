-- Every change to a job, each one atomic. ARGV holds an operation's name and its argument as JSON.
--
--   matein:jobs, :open, :ended      job ids, by the time of acceptance, acceptance and ending
--   matein:totals                   counters of the whole service
--   matein:idempotency              Idempotency-Key -> job id
--   matein:turns:LANE               job id -> the id of its RQ job, for every job with waiting tasks
--   matein:leases                   "JOB LANE TASK HOLDER", by the time at which it runs out
--   matein:job:ID                   the job's fields and counts
--   matein:job:ID:tasks, :crashes   task id -> the task, and how often its worker died
--   matein:job:ID:waiting:LANE      ids of the tasks that nobody holds, in input order
--   matein:job:ID:progress          task id -> the bounds of its running search
--   matein:job:ID:parts             INDEX.PART -> what that part of a split puzzle has found
--   matein:job:ID:positions         position -> the first record that has it
--   matein:job:ID:results           index -> result
--   matein:job:ID:label:LABEL       a bit for every result with that status or finding
--
-- A full Redis refuses a script only at its first write, so none of these is ever left half done.

local LANES = { 'quick', 'medium', 'deep' }
local call = redis.call
local clock = call('TIME')
local now = clock[1] + clock[2] / 1e6
local turns = {} -- for the caller to queue in RQ
local operations = {}

local function key(job, part)
  return 'matein:job:' .. job .. (part and ':' .. part or '')
end

local function announce(job)
  call('PUBLISH', 'matein:changes', job)
end

local function issue_turn(job, lane, arriving)
  local id = job .. '-' .. call('HINCRBY', 'matein:totals', 'turns', 1)
  call('HSET', 'matein:turns:' .. lane, job, id)
  table.insert(turns, { id = id, job = job, lane = lane, arriving = arriving })
end

-- A task's id starts with the index of its first record.
local function make_wait(job, lane, task)
  call('ZADD', key(job, 'waiting:' .. lane), string.match(task, '^%d+'), task)
  if call('HEXISTS', 'matein:turns:' .. lane, job) == 0 then
    issue_turn(job, lane, true)
  end
end

local function add_tasks(job, tasks)
  for _, task in ipairs(tasks) do
    call('HSET', key(job, 'tasks'), task.id, task.body)
    make_wait(job, task.lane, task.id)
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
  call('UNLINK', key(job, 'tasks'), key(job, 'crashes'), key(job, 'progress'), key(job, 'parts'))
  for _, lane in ipairs(LANES) do
    call('UNLINK', key(job, 'waiting:' .. lane))
    call('HDEL', 'matein:turns:' .. lane, job)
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
local function note_position(job, position, index)
  local first = tonumber(call('HGET', key(job, 'positions'), position))
  call('HSET', key(job, 'positions'), position, math.min(index, first or index))
  if first then
    add_label(job, 'finding:duplicate', { math.max(index, first) })
  end
end

local function add_results(job, completion)
  local count = #completion.results / 2
  call('HSET', key(job, 'results'), unpack(completion.results))
  for label, indexes in pairs(completion.labels) do
    add_label(job, label, indexes)
  end
  for _, entry in ipairs(completion.positions) do
    note_position(job, entry[1], entry[2])
  end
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

local function parse_lease(lease)
  return string.match(lease, '^(%S+) (%S+) (%S+) (%S+)$')
end

local function revoke(lease, crashed)
  local job, lane, task = parse_lease(lease)
  call('ZREM', 'matein:leases', lease)
  if is_open(job) then
    call('HDEL', key(job, 'progress'), task)
    call('HINCRBY', key(job, 'crashes'), task, crashed and 1 or 0)
    call('HINCRBY', 'matein:totals', 'takeovers', 1)
    make_wait(job, lane, task)
  end
end

-- Holds tasks of an upload that is still being read. They vanish unless `accept` follows.
function operations.stage(upload)
  for _, task in ipairs(upload.tasks) do
    call('HSET', key(upload.job, 'tasks'), task.id, task.body)
    call('ZADD', key(upload.job, 'waiting:quick'), task.id, task.id)
  end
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
  call('HSET', key(job), 'status', 'queued', 'done', 0, 'created', now)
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
  return { job = job }
end

function operations.discard(upload)
  if call('EXISTS', key(upload.job)) == 0 then
    call('UNLINK', key(upload.job, 'tasks'), key(upload.job, 'waiting:quick'))
  end
end

-- Leases the job's first waiting task. If more wait, the job gets another turn, behind all other jobs.
function operations.claim(turn)
  local job, lane = turn.job, turn.lane
  local fields = call('HMGET', key(job), 'format', 'options')
  if not fields[1] or tonumber(fields[1]) > turn.format then
    return
  end
  local task = call('ZPOPMIN', key(job, 'waiting:' .. lane))[1]
  while task and not is_needed(job, task) do
    call('HDEL', key(job, 'tasks'), task)
    task = call('ZPOPMIN', key(job, 'waiting:' .. lane))[1]
  end
  if call('EXISTS', key(job, 'waiting:' .. lane)) == 0 then
    call('HDEL', 'matein:turns:' .. lane, job)
  elseif call('HGET', 'matein:turns:' .. lane, job) == turn.id then
    issue_turn(job, lane, false)
  end
  if task then
    local lease = table.concat({ job, lane, task, turn.holder }, ' ')
    call('ZADD', 'matein:leases', now + turn.seconds, lease)
    call('HSET', key(job), 'status', 'running')
    local crashes = tonumber(call('HGET', key(job, 'crashes'), task)) or 0
    return { name = lease, body = call('HGET', key(job, 'tasks'), task), options = fields[2], crashes = crashes }
  end
end

-- Returns nothing if the task is no longer this holder's to work on.
function operations.renew(beat)
  local job, _, task = parse_lease(beat.lease)
  if not (is_needed(job, task) and call('ZSCORE', 'matein:leases', beat.lease)) then
    return
  end
  call('ZREM', 'matein:leases', beat.lease) -- first, because a full Redis allows it
  call('ZADD', 'matein:leases', now + beat.seconds, beat.lease)
  if beat.progress ~= cjson.null then
    call('HSET', key(job, 'progress'), task, beat.progress)
    announce(job)
  end
  return true
end

-- Tells the other parts of a split puzzle what one has found.
function operations.post(news)
  if is_needed(news.job, news.part) then
    call('HSET', key(news.job, 'parts'), news.part, news.result)
  end
end

-- Replaces a task by its results and by new tasks for what is left. Only the lease's holder can, and only once.
function operations.finish(completion)
  local job, _, task = parse_lease(completion.lease)
  if call('ZREM', 'matein:leases', completion.lease) == 0 or not is_open(job) then
    return
  end
  for _, part in ipairs({ 'tasks', 'crashes', 'progress' }) do
    call('HDEL', key(job, part), task)
  end
  add_tasks(job, completion.tasks)
  if #completion.results > 0 then
    add_results(job, completion)
  end
  announce(job)
  return { ended = not is_open(job) }
end

-- Takes back the leases that have run out, and those of a process that is known to be dead.
function operations.reclaim(sweep)
  -- After a gap in the sweeps it was Redis, or the whole service, that was down: no puzzle is to blame.
  local steady = now - (call('HGET', 'matein:totals', 'steady_since') or now) > 2 * sweep.seconds
  local gap = now - (call('HGET', 'matein:totals', 'swept') or 0) > sweep.seconds / 2
  local revoked = {}
  local leases = call('ZRANGE', 'matein:leases', 0, -1, 'WITHSCORES')
  for i = 1, #leases, 2 do
    local job, _, _, holder = parse_lease(leases[i])
    local dead = string.match(holder, '^[^/]+') == sweep.dead
    if dead or tonumber(leases[i + 1]) < now then
      revoke(leases[i], dead or (steady and not gap))
      table.insert(revoked, job)
    end
  end
  call('HSET', 'matein:totals', 'swept', now)
  if gap then
    call('HSET', 'matein:totals', 'steady_since', now)
  end
  return #revoked > 0 and revoked or nil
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
end

local reply = operations[ARGV[1]](cjson.decode(ARGV[2]))
return cjson.encode({ reply = reply, turns = #turns > 0 and turns or nil })
