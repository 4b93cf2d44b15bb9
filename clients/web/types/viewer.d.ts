/** As much of Swagger UI, which docs.html loads, and of the document as the reference uses. */
declare namespace Viewer {
  interface Operation {
    operationId: string;
    tags: string[];
    description: string;
    parameters?: { name: string; example?: unknown }[];
    requestBody?: { content: { "application/json": { example?: Record<string, unknown> } } };
  }
  interface Spec {
    tags: { name: string; description: string }[];
    paths: Record<string, Record<string, Operation>>;
  }
  interface Request {
    url: string;
    method?: string;
    headers: Record<string, string>;
    body?: string;
  }
  interface Response {
    url: string;
    ok: boolean;
    body?: object;
  }
  interface Listed {
    getIn(path: string[]): string;
  }
  interface Options extends Record<string, unknown> {
    operationsSorter(one: Listed, other: Listed): number;
    requestInterceptor(request: Request): Request;
    responseInterceptor(response: Response): Response;
  }
  interface Instance {
    preauthorizeApiKey(scheme: string, token: string): void;
    authActions: { logout(schemes: string[]): void };
    /** As JSON, it maps each scheme to an object whose `value` is the token. */
    authSelectors: { authorized(): object };
  }
}

declare function SwaggerUIBundle(options: Viewer.Options): Viewer.Instance;
