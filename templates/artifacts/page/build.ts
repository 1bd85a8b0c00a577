import { bundle } from './kit/publish';

await bundle('index.html');
