import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const [STUDENT, KEY, ADMIN_TOKEN] = ['student-7', 'key-Zq81xw', 'admin-Hk29vt'];

type Body = Record<string, string>;
interface Answer {
  id_question: string;
  result: number;
}

/** A BrainMaster service on a loopback port. It asks whatever is unlocked and has not been answered. */
export class BrainMaster {
  readonly courses: string[] = [];
  readonly questions: Body[] = [];
  readonly unlocked: string[] = [];
  readonly answers: Answer[] = [];
  /** Every route that was answered with 200, in order. */
  readonly calls: string[] = [];
  /** Whether to answer this request with 500. */
  fails: (route: string) => boolean = () => false;
  url = '';

  readonly #server = createServer(async (request, reply) => {
    const [route, body] = [
      request.url?.replace('/api/', '') ?? '',
      JSON.parse((await text(request)) || '{}'),
    ];
    const status = this.fails(route) ? 500 : this.#status(route, request.method, request.headers);
    if (status === 200) this.calls.push(route);
    reply.writeHead(status).end(JSON.stringify(status === 200 ? this.#answer(route, body) : request.headers));
  });

  /** Keeps its port when it is started again. */
  async start(port = this.url ? Number(new URL(this.url).port) : 0) {
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/api`;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Each route takes its own credentials, and no others. */
  #status(route: string, method: string | undefined, headers: IncomingHttpHeaders) {
    if (method !== (route === 'list_courses' ? 'GET' : 'POST')) return 405;
    const given = [headers['x-student-id'], headers['x-api-key'], headers['x-admin-token']].join();
    const wanted = /^(create|add)_/.test(route) ? `,,${ADMIN_TOKEN}` : `${STUDENT},${KEY},`;
    return given === (['list_courses', 'register'].includes(route) ? ',,' : wanted) ? 200 : 401;
  }

  #answer(route: string, body: Body & { answers: Answer[] }): unknown {
    const open = this.questions.filter(
      ({ id_course, id_lesson, id_question }) =>
        id_course === body.id_course &&
        this.unlocked.includes(id_lesson) &&
        !this.answers.some((answer) => answer.id_question === id_question),
    );
    const replies: Record<string, () => unknown> = {
      list_courses: () => this.courses,
      register: () => ({ id_student: STUDENT, api_key: KEY }),
      create_course: () => this.courses.push(body.id_course),
      add_question_OpenAnswer: () => this.questions.push(body),
      suggest_new_lesson: () => ({ result: open.length === 0 }),
      unlock_lesson: () => this.unlocked.push(body.id_lesson),
      suggest_action: () =>
        open.length > 0 ? { action: 3, description: 'New', questions: open } : { error: `all done, ${KEY}` },
      give_answers: () =>
        this.answers.push(...body.answers.map((answer) => ({ ...answer, action: body.action }))),
    };
    return replies[route]?.() ?? {};
  }
}
